// The main picture, with the chosen row under it. The headline scores go above, where no diagnosis covers them.
import { useState } from "preact/hooks";
import { Button, Panel, Select, Toggle } from "../../controls";
import { count } from "../../format";
import type { PictureSection, RowsSection, SetupSection } from "../../types/lab";
import { useLab, useSection } from "../store";
import { Fit } from "./Fit";
import { Headline } from "./LossPanel";
import { useTools } from "./tools";

const ABOUT = {
  surface:
    "The shading is the network's answer at every place, and the solid line is where it changes its mind. Each dashed line is where a first-layer unit's sum is zero. Faint lines are earlier fits, and hollow points are held back. Drag a point to move it.",
  curve:
    "The line is the network's answer, and each upright stroke is one row's miss. Faint lines are earlier fits, and hollow points are held back.",
  gallery: "Pictures that the network has not studied, each with the class that it gives them.",
};

export function PicturePanel() {
  const lab = useLab();
  const [setup, rows] = [useSection<SetupSection>("setup"), useSection<RowsSection>("rows")];
  const [open, setOpen] = useState({ edit: false, view: false });
  const [ghosts, setGhosts] = useState(true);
  const [lines, setLines] = useState(true);
  const kind = !rows?.points ? "gallery" : rows.y ? "surface" : "curve";
  const { editing, bar } = useTools(open.edit, kind, setup, rows);
  if (!setup || !rows) return null;

  const setAxes = (x: string | null, y: string | null) => lab.send({ type: "rows.axes", x, y: y || null });
  const opener = (what: keyof typeof open, name: string) => (
    <Button kind="quiet" aria-expanded={open[what]} onClick={() => setOpen({ ...open, [what]: !open[what] })}>
      {name}
    </Button>
  );

  return (
    <Panel
      title={`Predicting ${setup.target}`}
      class="lab-picture"
      about={ABOUT[kind]}
      save="picture"
      actions={
        <>
          {opener("edit", "Edit rows")}
          {kind !== "gallery" && opener("view", "View")}
        </>
      }
    >
      <Headline classes={setup.classes.length > 0} />
      {setup.caveat && <p class="gn-about">{setup.caveat}</p>}
      {open.view && kind !== "gallery" && (
        <div class="gn-about gn-row">
          <Toggle label="Earlier fits" checked={ghosts} onChange={setGhosts} />
          {kind === "surface" && <Toggle label="Units' lines" checked={lines} onChange={setLines} />}
        </div>
      )}
      {rows.features.length > (open.view ? 1 : 2) && (
        <div class="lab-axes">
          <Select
            label="Across"
            value={rows.x ?? ""}
            options={rows.features}
            onChange={(x) => setAxes(x, rows.y)}
          />
          <Select
            label="Up"
            value={rows.y ?? ""}
            options={[
              { value: "", label: "the prediction" },
              ...rows.features.filter((name) => name !== rows.x),
            ]}
            onChange={(y) => setAxes(rows.x, y)}
          />
        </div>
      )}
      <LiveFit rows={rows} classes={setup.classes} ghosts={ghosts} lines={lines} {...editing} />
      {open.edit && bar}
      {!open.edit && <ChosenRow />}
    </Panel>
  );
}

/** Apart from the panel, so that a frame redraws the figure and not the controls around it. */
function LiveFit(props: Omit<Parameters<typeof Fit>[0], "picture">) {
  const lab = useLab();
  const picture = useSection<PictureSection>("picture");
  if (!picture) return null;
  return (
    <div data-step={picture.step}>
      <Fit picture={picture} unit={lab.unit.value} threshold={lab.threshold.value} {...props} />
    </div>
  );
}

function ChosenRow() {
  const lab = useLab();
  const [rows, picture] = [useSection<RowsSection>("rows"), useSection<PictureSection>("picture")];
  if (!rows || !picture) return null;
  return (
    <div class="lab-chosen">
      <Button
        kind="quiet"
        aria-label="Previous row"
        onClick={() => lab.send({ type: "rows.next", back: true })}
      >
        ‹
      </Button>
      <Button kind="quiet" aria-label="Following row" onClick={() => lab.send({ type: "rows.next" })}>
        ›
      </Button>
      <span data-testid="row">
        Row {count(rows.row + 1)}
        {rows.row_held_back && ", held back,"} is <b>{rows.row_actual}</b>. The network says{" "}
        <b>{picture.row_answer}</b>.
      </span>
    </div>
  );
}
