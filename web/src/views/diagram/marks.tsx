// What a diagram is drawn with: edges, heat maps, and the units with their pictures or numbers.
import { clip, count, fixed, number } from "../../format";
import type { DiagramView } from "../../types/views";
import { bytes, clamp, counting, floats, largest } from "../arrays";
import { signColour, tintSigned } from "../colour";
import { trail } from "../Plot";
import { type Box, Raster } from "../Raster";
import { alongEdge, boxOf, type Column, cellOf, edgePath, edgesInto, type Layout } from "./layout";
import { layerName, namesIn, shapeOf, weightPlace } from "./parts";

export interface Drawing {
  view: DiagramView;
  layout: Layout;
  column: Column;
  /** A number for each unit, shown in place of its picture. */
  values?: ArrayLike<number>;
}

const picturesOf = (view: DiagramView, layer: number) =>
  bytes(view.layers[layer]?.pictures ?? view.input_pictures);
const shade = (byte: number) => ((byte - 128) / 127) * 0.78;

/** The pictures of `units` units from `first` on, `across` to a row. */
export function Pictures(props: {
  view: DiagramView;
  layer: number;
  first: number;
  units: number;
  across: number;
  box?: Box;
  layout?: Layout;
}) {
  const { view, layer, first, units, across } = props;
  const pictures = picturesOf(view, layer);
  const size = view.picture_size;
  const square = view.picture_shape === "square";
  if (!pictures.length) return null;
  const stride = units > 64 ? 2 : 1; // tiles this small cannot show every pixel
  const side = Math.ceil(size / stride);

  function paint(pixels: Uint8ClampedArray) {
    for (let unit = 0; unit < units; unit++) {
      const corner = (Math.floor(unit / across) * across * side + (unit % across)) * side;
      const source = (first + unit) * (square ? size * size : size);
      for (let y = 0; y < side; y++) {
        const line = source + (square ? (size - 1 - y * stride) * size : 0);
        for (let x = 0; x < side; x++) {
          tintSigned(
            pixels,
            corner + y * across * side + x,
            shade(pictures[line + x * stride]) * (square ? 1 : 0.5),
          );
        }
      }
    }
  }
  const [columns, rows] = [across * side, Math.ceil(units / across) * side];
  const from = [view, layer, first];
  return (
    <Raster
      columns={columns}
      rows={rows}
      paint={paint}
      from={from}
      box={props.box}
      within={props.layout}
      smooth
    />
  );
}

const MOST_CELLS = 256; // along a side of a matrix, which is seldom drawn with more pixels than that

/** Evenly spaced cells of a matrix, `across` by `down` of them. */
function sampled(values: ArrayLike<number>, columns: number, rows: number, across: number, down: number) {
  const cells = new Float32Array(across * down);
  for (let y = 0; y < down; y++) {
    const line = Math.floor((y * rows) / down) * columns;
    for (let x = 0; x < across; x++)
      cells[y * across + x] = values[line + Math.floor((x * columns) / across)];
  }
  return cells;
}

/** Weights fill their matrix in order; a layer's numbers go each to its unit's `spot`. */
function HeatMap(props: {
  values: ArrayLike<number>;
  columns: number;
  rows: number;
  spot?: Column["spot"];
  box: Box;
  layout: Layout;
}) {
  const { spot } = props;
  const [columns, rows] = [props.columns, props.rows].map((cells) =>
    spot ? cells : Math.min(cells, MOST_CELLS),
  );
  function paint(pixels: Uint8ClampedArray) {
    const values = spot ? props.values : sampled(props.values, props.columns, props.rows, columns, rows);
    let squares = 0;
    for (let at = 0; at < values.length; at++) squares += values[at] ** 2;
    // A few huge values must not wash out the rest.
    const reach = Math.min(largest(values), 3.5 * Math.sqrt(squares / values.length) || 1);
    for (let at = 0; at < values.length; at++) {
      const [across, down] = spot?.(at) ?? [at, 0];
      tintSigned(pixels, down * columns + across, values[at] / reach);
    }
  }
  return (
    <Raster
      columns={columns}
      rows={rows}
      paint={paint}
      from={[props.values]}
      box={props.box}
      within={props.layout}
    />
  );
}

/** The canvases of one column, which lie under the SVG. */
export function Paintwork({ view, layout, column, values }: Drawing) {
  const { layer, matrix, units, across, tiled } = column;
  const shared = { view, layer, layout };
  return (
    <>
      {matrix && (
        <HeatMap
          values={floats(view.layers[layer].weights)}
          columns={matrix.columns}
          rows={matrix.rows}
          box={matrix}
          layout={layout}
        />
      )}
      {tiled && values && (
        <HeatMap
          values={values}
          columns={across}
          rows={column.down}
          spot={column.spot}
          box={column}
          layout={layout}
        />
      )}
      {tiled && !values && <Pictures {...shared} first={0} units={units} across={across} box={column} />}
      {!tiled &&
        !values &&
        counting(units).map((unit) => (
          <Pictures key={unit} {...shared} first={unit} units={1} across={1} box={boxOf(column, unit)} />
        ))}
    </>
  );
}

const WIDTHS = 14; // edges are gathered by thickness, so a layer is a few paths however many weights it has

/** The weights that lead into a column. `strong` picks the edges that stand out; the rest fade. */
export function Links(props: Drawing & { strong?: (layer: number, from: number, unit: number) => boolean }) {
  const { view, layout, column, strong } = props;
  const before = layout.columns[column.layer];
  const layer = view.layers[column.layer];
  const [weights, frozen] = [floats(layer.weights), bytes(view.frozen)];
  const edges = edgesInto(view, before, column);
  const thickest = clamp(24 / Math.sqrt(edges.length), 2, 4);
  const palest = strong ? 0.85 : edges.length > 80 ? 0.1 : 0.3; // in a crowd, weak weights recede
  const reach = edges.length && largest(weights, edges.length > 80 ? 1 : 2);
  const paths = new Map<
    string,
    { d: string; stroke: string; size: number; faint: boolean; dashed: boolean }
  >();
  let locks = "";

  for (const [from, unit] of edges) {
    const place = weightPlace(view, column.layer, from, unit);
    const weight = weights[place] || 0;
    const size = Math.round(Math.min(1, Math.abs(weight) / reach) * WIDTHS) / WIDTHS;
    const off = layer.off.includes(unit) || view.layers[column.layer - 1]?.off.includes(from);
    const faint = Boolean(off) || (strong ? !strong(column.layer, from, unit) : false);
    const stroke = weight ? signColour(weight) : "var(--line-strong)";
    const path = paths.get(stroke + size + faint) ?? { d: "", stroke, size, faint, dashed: weight < 0 };
    path.d += edgePath(before, column, from, unit);
    paths.set(stroke + size + faint, path);
    if (frozen[layer.first_weight + place]) locks += lock(...alongEdge(before, column, from, unit, 0.7));
  }
  const { matrix } = column;
  for (let at = 0, drawn = 0; matrix && frozen.length && at < weights.length && drawn < 64; at++) {
    if (!frozen[layer.first_weight + at]) continue;
    const cell = cellOf(matrix, Math.floor(at / matrix.columns), at % matrix.columns);
    locks += lock(cell.x + cell.width / 2, cell.y + cell.height / 2);
    drawn++;
  }

  const source = layout.columns[column.layer - layer.back];
  const [start, end] = [source.x + source.width / 2, column.x + column.width / 2];
  const funnel = (a: Box, b: Box) =>
    `M${a.x + a.width},${a.y}L${b.x},${b.y}v${b.height}L${a.x + a.width},${a.y + a.height}Z`;
  return (
    <g>
      {!edges.length && (
        <path
          class="gn-funnel"
          d={matrix ? funnel(before, matrix) + funnel(matrix, column) : funnel(before, column)}
        />
      )}
      {matrix && (
        <>
          <rect class="gn-frame" {...plain(matrix)} />
          <text
            class="gn-small gn-halo"
            x={matrix.x + matrix.width / 2}
            y={matrix.y + matrix.height + 13}
            text-anchor="middle"
          >
            weights
          </text>
        </>
      )}
      {layer.back > 0 && (
        <path
          class="gn-skip"
          d={`M${start},${source.y + source.height}V${layout.height - 2}H${end}V${column.y + column.height}`}
        />
      )}
      {[...paths]
        .sort(([, a], [, b]) => a.size - b.size)
        .map(([key, { d, stroke, size, faint, dashed }]) => (
          <path
            key={key}
            d={d}
            stroke={stroke}
            fill="none"
            stroke-width={(strong && !faint ? 1.6 : 0.7) + size * thickest}
            stroke-dasharray={dashed ? "9 1.5" : undefined}
            stroke-opacity={faint ? 0.11 : palest + (0.92 - palest) * size}
          />
        ))}
      <path class="gn-lock" d={locks} />
    </g>
  );
}

const plain = ({ x, y, width, height }: Box) => ({ x, y, width, height });

/** A small padlock. */
const lock = (x: number, y: number) =>
  `M${x - 4},${y - 1}h8v6h-8Zm1.5,0v-2a2.5,2.5 0 0 1 5,0v2h-1.2v-2a1.3,1.3 0 0 0 -2.6,0v2Z`;

/** The outline of each tile, or of each channel's map. Tiles too small to tell apart get one for them all. */
function outlines(column: Column, shape: number[]): string {
  const { units, cell, across, down } = column;
  const [tall, wide, count] = shape.length === 3 ? shape : cell.width < 4 ? [down, across, 1] : [1, 1, units];
  const [width, height] = [wide * cell.width, tall * cell.width];
  const around = ({ x, y }: Box) => `M${x},${y}h${width}v${height}h${-width}Z`;
  return counting(count)
    .map((unit) => around(boxOf(column, unit)))
    .join("");
}

/** A number short enough for a box. Beside far larger ones (`reach`), a tiny one is simply 0.000. */
function brief(value: number, reach: number): string {
  const size = Math.abs(value);
  if (size && ((size < 0.001 && reach < 0.1) || size >= 1e5))
    return number(value, 1).replace(/(\d),.*/, `$1e${Math.floor(Math.log10(size))}`);
  return size && size < 1 ? fixed(value, 3) : number(value);
}

/** A column's heading and the outlines, names, numbers and marks of its units. */
export function Units({ view, layout, column, values }: Drawing) {
  const { layer, units, tiled, cell } = column;
  const about = view.layers[layer];
  const [frozen, biases] = [bytes(view.frozen), floats(about?.biases)];
  const names = layer < 0 || layer === view.layers.length - 1 ? namesIn(view, layer) : [];
  const curves = view.picture_shape === "line" && !values ? picturesOf(view, layer) : new Uint8Array();
  const size = view.picture_size;
  const reach = values ? largest(values, 1e-12) : 1;
  const activation = about && about.activation !== "linear" ? ` ${about.activation}` : "";
  const letters = (column.width + layout.gap) / 6;
  const half = (layerName(view, layer).length * 6.4) / 2;
  const middle = Math.max(half, Math.min(layout.width - half, column.x + column.width / 2));
  return (
    <g text-anchor="middle">
      <text class="gn-label" x={middle} y="12">
        {clip(layerName(view, layer), letters)}
      </text>
      <text class="gn-small" x={middle} y="26">
        {clip(shapeOf(view, layer).map(count).join("×") + activation, letters)}
      </text>
      {tiled && <path class="gn-tiles" d={outlines(column, shapeOf(view, layer))} />}
      {counting(tiled ? 0 : units).map((unit) => {
        const box = boxOf(column, unit);
        const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
        const heights = curves.subarray(unit * size, (unit + 1) * size);
        const [low, high] = [Math.min(128, ...heights), Math.max(128, ...heights)];
        const curve = trail(
          heights.length,
          (at) => box.x + (at * box.width) / (size - 1),
          (at) => y - ((heights[at] - (low + high) / 2) / Math.max(high - low, 127)) * box.height * 0.8,
        );
        return (
          <g key={unit}>
            <rect
              class="gn-unit"
              {...box}
              rx={values || !size ? 6 : 2}
              fill={signColour(values?.[unit] ?? 0)}
              fill-opacity={values ? 0.35 * Math.min(1, Math.abs(values[unit] || 0) / reach) : 0}
            />
            {curve && <path class="gn-ghost" d={curve} />}
            {values && (
              <text x={x} y={y} dy="0.35em" font-size="12">
                {brief(values[unit], reach)}
              </text>
            )}
            {names[unit] && (
              <text
                x={layer < 0 ? box.x - 6 : box.x + box.width + 6}
                y={y}
                dy="0.35em"
                font-size={Math.min(12, cell.pitch - 2)}
                text-anchor={layer < 0 ? "end" : "start"}
              >
                <title>{names[unit]}</title>
                {clip(names[unit], (layer < 0 ? layout.left : layout.right) / 6.8)}
              </text>
            )}
            {unit < biases.length && frozen[about.first_bias + unit] > 0 && (
              <path class="gn-lock" d={lock(box.x + box.width, box.y)} />
            )}
          </g>
        );
      })}
      {about?.off.map((unit) => {
        const { x, y, width, height } = boxOf(column, unit);
        const cross = `M${x},${y}l${width},${height}m0,${-height}l${-width},${height}`;
        return <path key={unit} class="gn-off" d={`M${x},${y}h${width}v${height}h${-width}Z${cross}`} />;
      })}
    </g>
  );
}
