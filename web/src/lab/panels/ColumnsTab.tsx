// How each column was read, and choosing the target and the features.
import { Button, Choice, Fold, Panel, Select, Toggle } from "../../controls";
import { count, plural } from "../../format";
import type { ColumnsSection, RowsSection, SetupSection } from "../../types/lab";
import { Table } from "../../views";
import { type Choices, useLab, useSection } from "../store";

const TYPES = ["number", "boolean", "category", "date", "time", "text"];

export function ColumnsTab() {
  const lab = useLab();
  const [section, setup] = [useSection<ColumnsSection>("columns"), useSection<SetupSection>("setup")];
  const rows = useSection<RowsSection>("rows");
  if (!section || !setup) return null;
  const { columns } = section;
  const change = (changes: object) => lab.send({ type: "setup.data", changes });
  const ofType = (...types: string[]) =>
    columns.filter(({ type }) => types.includes(type)).map(({ name }) => name);
  const used = columns.filter((column) => column.used).map(({ name }) => name);
  const fixed = setup.design.given;
  const upload = setup.data.own && lab.file.value?.file.name === setup.data.name ? lab.file.value : null;
  const readAgain = (choices: Choices) =>
    upload && lab.upload(upload.file, { ...upload.choices, ...choices }, setup.target);
  return (
    <Panel
      title="Columns"
      about="The target is what the network predicts, from the features that are ticked. A column is left out if it gives the answer away, only names the rows, or never changes. Tick it to use it anyway."
    >
      <div class="lab-layer-bar lab-roomy">
        <Select
          label="Target"
          value={setup.target}
          disabled={fixed}
          options={ofType("number", "boolean", "category")}
          onChange={(target) => {
            lab.notes.value = []; // they were about the last target
            change({ target });
          }}
        />
        {ofType("number").includes(setup.target) && (
          <Choice
            label="Predict it as"
            value={section.task}
            disabled={fixed}
            options={[
              { value: "regression", label: "A number" },
              { value: "classification", label: "Classes" },
            ]}
            onChange={(task) => change({ task })}
          />
        )}
        <Select
          label="Hold back"
          value={setup.data.time ?? ""}
          options={[
            { value: "", label: "rows at random" },
            { value: "(row order)", label: "the last rows" },
            ...ofType("date", "time", "number").map((value) => ({ value, label: `the latest by ${value}` })),
          ]}
          onChange={(time) => change({ time: time || null })}
        />
      </div>
      <p class="lab-small">
        {plural(used.length, "feature")}, which the network sees as {plural(section.inputs, "input")}.{" "}
        {section.notes.join(" ")}
      </p>
      {!fixed && columns.length > 3 && (
        <div class="gn-row">
          <Button onClick={() => change({ features: [rows?.x, rows?.y].filter(Boolean) })}>
            Use only the picture's features
          </Button>
          <Button onClick={() => change({ task: section.task })}>Use the suggested features</Button>
        </div>
      )}
      <ReadAgain />
      <div class="lab-column-list">
        <Table
          label="How each column was read"
          columns={["Feature", "Read as", "Gaps", "For example"]}
          rows={columns.map(({ name, type, how, gaps, sample, warning, used: isUsed }) => [
            name === setup.target ? (
              <b key={name}>{name} (target)</b>
            ) : name === setup.data.weights && !isUsed ? (
              <b key={name}>{name} (row weights)</b>
            ) : (
              <Toggle
                key={name}
                label={name}
                checked={isUsed}
                disabled={fixed}
                onChange={(on) =>
                  change({ features: on ? [...used, name] : used.filter((other) => other !== name) })
                }
              />
            ),
            <div key="type">
              {upload ? (
                <select
                  aria-label={`Read ${name} as`}
                  value={type}
                  onChange={({ currentTarget: { value } }) =>
                    readAgain({ types: { ...upload.choices.types, [name]: value } })
                  }
                >
                  {TYPES.map((option) => (
                    <option key={option}>{option}</option>
                  ))}
                </select>
              ) : (
                type
              )}
              {how && <div class="gn-muted">{how}</div>}
            </div>,
            count(gaps),
            <div key="sample">
              {sample.join(" · ")}
              {warning && <div class="lab-warning">⚠ {warning}</div>}
            </div>,
          ])}
        />
      </div>
    </Panel>
  );
}

function ReadAgain() {
  const lab = useLab();
  const upload = lab.file.value;
  if (!upload) return null;
  return (
    <Fold title={`Read “${upload.file.name}” another way`}>
      <form
        class="lab-layer-bar lab-roomy"
        onSubmit={(event) => {
          event.preventDefault();
          const given = [...new FormData(event.currentTarget)].filter(([, value]) => value);
          void lab.upload(upload.file, {
            ...upload.choices,
            ...Object.fromEntries(given.map(([k, v]) => [k, `${v}`])),
          });
        }}
      >
        <label class="gn-field">
          <span>Sheet</span>
          <input type="text" name="sheet" />
        </label>
        <label class="gn-field">
          <span>Encoding, such as cp1250</span>
          <input type="text" name="encoding" />
        </label>
        <label class="gn-field">
          <span>Line of the names</span>
          <input type="number" name="header" min={0} />
        </label>
        <Button type="submit">Read again</Button>
      </form>
    </Fold>
  );
}
