// The network: weights as edges or heat maps, and each unit with its own picture.
import { useState } from "preact/hooks";
import { count, number } from "../../format";
import type { DiagramView } from "../../types/views";
import { bytes } from "../arrays";
import { arrow, claim, LEAST_SCALE, placeOf, useWidth } from "../hooks";
import { boxOf, cellOf, edgePath, type Layout, layOut, partAt, partBeside } from "./layout";
import { Links, Paintwork, Pictures, Units } from "./marks";
import { type Part, partName, partValue, unitsIn } from "./parts";
import "./diagram.css";

interface DiagramProps {
  view: DiagramView;
  selected?: Part | null;
  onSelect?: (part: Part) => void;
  onHover?: (part: Part | null) => void;
  height?: number;
  /** One row's numbers: the inputs, then each layer's. Leave out those that have not been reached. */
  values?: (ArrayLike<number> | undefined)[];
  /** The edges that stand out from the rest. */
  strong?: (layer: number, from: number, unit: number) => boolean;
  /** A line in place of the key and the parameter count. */
  caption?: string;
  label?: string;
}

function Highlight({ layout, part, kind }: { layout: Layout; part: Part; kind: string }) {
  const column = layout.columns[part.layer + 1];
  if (part.kind === "weight" && !column.matrix && !column.tiled) {
    return <path class={kind} d={edgePath(layout.columns[part.layer], column, part.from, part.unit)} />;
  }
  const box =
    part.kind === "weight" && column.matrix
      ? cellOf(column.matrix, part.from, part.unit)
      : boxOf(column, part.unit);
  return (
    <rect class={kind} x={box.x - 2} y={box.y - 2} width={box.width + 4} height={box.height + 4} rx="5" />
  );
}

function describe(view: DiagramView, part: Part): string {
  const value = number(partValue(view, part));
  const facts = [
    part.kind === "weight" ? value : part.index >= 0 && `bias ${value}`,
    bytes(view.frozen)[part.index] > 0 && "frozen",
    part.kind === "unit" && view.layers[part.layer].off.includes(part.unit) && "switched off",
  ];
  return [partName(view, part), ...facts].filter(Boolean).join(" · ");
}

export function Diagram({
  view,
  selected,
  onSelect,
  onHover,
  height,
  values,
  strong,
  caption,
  label,
}: DiagramProps) {
  const [ref, available] = useWidth();
  const [pointed, setPointed] = useState<Part | null>(null);
  const layout = layOut(view, available, height, Boolean(values));
  const least = layout.width * LEAST_SCALE;
  const scrolls = least > 1.12 * available; // a little too wide, it would only look cropped, so it shrinks on
  // The network may have shrunk since a part was chosen.
  const existing = (part?: Part | null) =>
    part &&
    view.layers[part.layer] &&
    part.unit < unitsIn(view, part.layer) &&
    partValue(view, part) !== undefined
      ? part
      : null;
  const [chosen, hovered] = [existing(selected), existing(pointed)];
  const shown = hovered ?? chosen;
  const drawings = layout.columns.map((column, at) => ({ view, layout, column, values: values?.[at] }));
  const tiled = shown?.kind === "unit" && layout.columns[shown.layer + 1].tiled && view.picture_size > 0;

  function point(part: Part | null) {
    if (part?.kind === pointed?.kind && part?.index === pointed?.index && part?.unit === pointed?.unit)
      return;
    setPointed(part);
    onHover?.(part);
  }

  function onKeyDown(event: KeyboardEvent) {
    const direction = arrow(event);
    if (direction) {
      const part = partBeside(view, shown, direction);
      setPointed(part);
      onHover?.(part);
    } else if ((event.key === "Enter" || event.key === " ") && shown) {
      claim(event);
      onSelect?.(shown);
    }
  }

  const help = `Arrows move between units and their weights.${onSelect ? " Enter chooses one." : ""}`;
  return (
    <div class="gn-figure gn-diagram" ref={ref}>
      <div class={scrolls ? "gn-scroll" : undefined}>
        <div class="gn-plot" style={{ width: scrolls ? `${least}px` : undefined }}>
          {drawings.map((drawing, at) => (
            <Paintwork key={at} {...drawing} />
          ))}
          <svg
            viewBox={`0 0 ${layout.width} ${layout.height}`}
            role="application"
            tabindex={0}
            class={hovered && onSelect ? "gn-clickable" : undefined}
            aria-label={label ?? "The network"}
            aria-description={help}
            onKeyDown={onKeyDown}
            onPointerMove={(event) => point(partAt(view, layout, placeOf(event)))}
            onPointerLeave={() => point(null)}
            onBlur={() => point(null)}
            onClick={(event) => {
              const part = partAt(view, layout, placeOf(event));
              if (part) onSelect?.(part);
            }}
          >
            {drawings.slice(1).map((drawing, at) => (
              <Links key={at} {...drawing} strong={strong} />
            ))}
            {drawings.map((drawing, at) => (
              <Units key={at} {...drawing} />
            ))}
            {hovered && <Highlight layout={layout} part={hovered} kind="gn-hovered" />}
            {chosen && <Highlight layout={layout} part={chosen} kind="gn-chosen" />}
          </svg>
        </div>
      </div>
      <div class="gn-keys gn-no-print">{help}</div>
      {tiled && hovered && (
        <div class="gn-magnified gn-no-print">
          <Pictures view={view} layer={shown.layer} first={shown.unit} units={1} across={1} />
        </div>
      )}
      <span class="gn-hidden" aria-live="polite">
        {hovered && partName(view, hovered)}
      </span>
      <p class="gn-note gn-reading">
        {shown && (hovered || !caption) ? (
          <b>{describe(view, shown)}</b>
        ) : (
          (caption ?? (
            <>
              Weights: <b class="gn-positive">━ positive</b>, <b class="gn-negative">╍ negative</b>; bolder is
              larger.
            </>
          ))
        )}
      </p>
      {!caption && (
        <p class="gn-note" data-testid="parameters">
          <b>{count(view.parameter_count)} parameters</b> = {view.parameter_sum}
        </p>
      )}
    </div>
  );
}
