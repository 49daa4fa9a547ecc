// Each kind of panel, drawn by the lab's component, with the learner's gestures turned into settings.
import {
  EmbeddingMap,
  Gallery,
  Reading,
  Shift,
  Sketchpad,
  SlidingFilter,
  Stacks,
  type Strokes,
} from "../pictures";
import type { Panel, Pick, SumsPanel } from "../types/course";
import {
  Arithmetic,
  Bars,
  Comb,
  Confusion,
  Curve,
  Diagram,
  Graph,
  LineChart,
  Multiples,
  Scores,
  Surface,
  Table,
  Threshold,
} from "../views";
import type { Changes } from "./store";

const HEIGHT = 320;

/** How a panel changes its figure. A recording allows only some changes. */
export interface Hands {
  get(setting: string): unknown;
  set(changes: Changes): void;
  can(setting: string): boolean;
  slides(setting: string): boolean;
}

interface Props {
  panel: Panel;
  name?: string;
  hands: Hands;
}

/** The settings that a click or a stroke on this panel would change. */
export function gesturesOf(panel: Props["panel"]): string[] {
  const names = [
    "pick" in panel && panel.pick?.setting,
    "adds" in panel && panel.adds,
    "draws" in panel && panel.draws,
    panel.kind === "sketch" && "strokes",
  ];
  return names.filter((name) => typeof name === "string");
}

function picker(pick: Pick | null, hands: Hands) {
  if (!pick || !hands.can(pick.setting)) return undefined;
  return (row: number) => {
    if (!pick.many) return hands.set({ [pick.setting]: row });
    const rows = hands.get(pick.setting) as number[];
    hands.set({
      [pick.setting]: rows.includes(row) ? rows.filter((other) => other !== row) : [...rows, row],
    });
  };
}

function Sums({ panel }: { panel: SumsPanel }) {
  return (
    <>
      <table class="course-sums">
        <tbody>
          {panel.lines.map(([what, how, result], at) => (
            <tr key={at}>
              <th scope="row">{what}</th>
              <td>{how}</td>
              <td>= {result}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {panel.note && <p class="course-remark">{panel.note}</p>}
    </>
  );
}

function Content({ panel, name, hands }: Props) {
  switch (panel.kind) {
    case "curve": {
      const { draws } = panel;
      const handles = panel.grips
        .filter(({ up }) => hands.slides(up.setting))
        .map(({ up, ...grip }) => ({
          ...grip,
          onDrag: (_: number, y: number) => hands.set({ [up.setting]: (y - up.offset) / up.scale }),
        }));
      return (
        <Curve
          view={panel.view}
          points={panel.points}
          ghosts={panel.ghosts}
          handles={handles}
          height={HEIGHT}
          selected={panel.selected}
          onSelect={picker(panel.pick, hands)}
          onDraw={draws && hands.can(draws) ? (stroke) => hands.set({ [draws]: stroke }) : undefined}
        />
      );
    }
    case "surface": {
      const { adds } = panel;
      return (
        <Surface
          view={panel.view}
          points={panel.points}
          ratio={panel.view.x.clock ? 0.65 : 1}
          selected={panel.selected}
          onSelect={picker(panel.pick, hands)}
          onAdd={
            adds && hands.can(adds)
              ? (x, y) => hands.set({ [adds]: [...(hands.get(adds) as unknown[]), [x, y]] })
              : undefined
          }
        />
      );
    }
    case "comb":
      return (
        <Comb
          view={panel.view}
          selected={panel.selected}
          height={HEIGHT - 30}
          onSelect={picker(panel.pick, hands)}
        />
      );
    case "threshold":
      return (
        <Threshold view={panel.view} value={panel.value} onChange={(threshold) => hands.set({ threshold })} />
      );
    case "diagram":
      return (
        <Diagram view={panel.view} height={HEIGHT} values={panel.values.length ? panel.values : undefined} />
      );
    case "arithmetic":
      return <Arithmetic view={panel.view} stage={panel.stage} />;
    case "graph":
      return <Graph view={panel.view} walk />;
    case "chart":
      return <LineChart view={panel.view} height={HEIGHT - 20} xMax={panel.x_max ?? undefined} />;
    case "scores":
      return panel.bars ? <Bars view={panel.view} /> : <Scores view={panel.view} />;
    case "confusion":
      return <Confusion view={panel.view} />;
    case "multiples":
      return <Multiples view={panel.view} />;
    case "gallery":
      return <Gallery view={panel.view} />;
    case "sketch": {
      if (!hands.can("strokes")) return <Reading view={panel.view} />;
      const isBlank = (strokes: unknown) => !(strokes as Strokes).length;
      const draw = (strokes: Strokes) =>
        (isBlank(strokes) && isBlank(hands.get("strokes"))) || hands.set({ strokes });
      return <Sketchpad view={panel.view} onDraw={draw} />;
    }
    case "slide":
      return <SlidingFilter view={panel.view} onChange={({ x, y }) => hands.set({ left: x, top: y })} />;
    case "shift":
      return <Shift view={panel.view} onShift={(across, down) => hands.set({ across, down })} />;
    case "stacks":
      return <Stacks view={panel.view} />;
    case "embedding":
      return <EmbeddingMap view={panel.view} />;
    case "table":
      return <Table columns={panel.columns} rows={panel.rows} label={`${name} ${panel.title || "table"}`} />;
    case "sums":
      return <Sums panel={panel} />;
  }
}

export function PanelView(props: Props) {
  const { kind, title, wide } = props.panel;
  return (
    <div class="course-panel" data-kind={kind} data-wide={wide}>
      {title && <h4>{title}</h4>}
      <Content {...props} />
    </div>
  );
}
