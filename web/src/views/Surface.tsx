// The prediction at every place on a plane, with its boundary and the rows on top.
import { contours } from "d3-contour";
import type { ComponentChildren } from "preact";
import { number } from "../format";
import type { Points, SurfaceView } from "../types/views";
import { clamp, counting, floats } from "./arrays";
import { ClassMark, classRgb, LineMark, RampMark, tint, tintSigned } from "./colour";
import { Plot, type Scales } from "./Plot";
import { classLook, Key, type Look, Marks, type PointEditing, useCloud, usePointEditing } from "./points";
import { type Box, Raster } from "./Raster";

const STRENGTH = 0.36; // the surface stays pale enough for the points to stand out
const STRAIGHT = 0.02; // twice the area, in cells, that skipping a corner may cut off

function grids(packed: SurfaceView["values"], size: number): Float32Array[] {
  const all = floats(packed);
  return counting(size ? all.length / size ** 2 : 0).map((at) =>
    all.subarray(at * size ** 2, (at + 1) * size ** 2),
  );
}

/** Where a grid crosses a level, as a path in a square of side 1. */
function contour(grid: ArrayLike<number>, size: number, level: number): string {
  const { coordinates } = contours()
    .size([size, size])
    .contour(grid as number[], level);
  // d3 puts each value in the middle of a cell, and closes every ring around the outside of the grid.
  const within = (at: number) => at >= 0.5 && at <= size - 0.5;
  const share = (at: number) => (at - 0.5) / (size - 1);
  let path = "";
  for (const ring of coordinates.flat()) {
    let pen = "M";
    let [lastX, lastY] = ring[0];
    ring.forEach(([x, y], at) => {
      const [nextX, nextY] = ring[at + 1] ?? [-1, -1];
      const drawn = within(x) && within(y);
      // Straight stretches need only their ends, and fewer corners are much quicker to paint.
      const bend = Math.abs((x - lastX) * (nextY - lastY) - (y - lastY) * (nextX - lastX));
      if (drawn && pen === "L" && within(nextX) && within(nextY) && bend < STRAIGHT) return;
      if (drawn) path += `${pen}${share(x).toFixed(4)},${(1 - share(y)).toFixed(4)}`;
      [pen, lastX, lastY] = [drawn ? "L" : "M", x, y];
    });
  }
  return path;
}

/** At each place: the likeliest class, its chance, and the next best chance. */
function leaders(chances: Float32Array[]) {
  const places = chances[0].length;
  const [best, first, second] = [new Uint16Array(places), chances[0].slice(), new Float32Array(places)];
  for (let other = 1; other < chances.length; other++) {
    const grid = chances[other];
    for (let at = 0; at < places; at++) {
      if (grid[at] <= second[at]) continue;
      second[at] = Math.min(first[at], grid[at]);
      if (grid[at] > first[at]) {
        first[at] = grid[at];
        best[at] = other;
      }
    }
  }
  return { best, first, second };
}

/**
 * Grids that cross zero at the boundary. Chances can leap from 0 to 1 within a cell, which would draw a
 * staircase, so their logarithms are traced: those change smoothly.
 */
function sides({ values, size, classes, threshold, low, high }: SurfaceView): Float32Array[] {
  const all = grids(values, size);
  const log = (chance: number) => Math.log(Math.max(chance, 1e-7));
  const odds = (chance: number) => log(chance) - log(1 - chance);
  if (all.length > 1) {
    const { best, first, second } = leaders(all);
    const lead = (mine: number) =>
      all[mine].map((chance, at) => log(chance) - log(best[at] === mine ? second[at] : first[at]));
    return [...new Set(best)].map(lead); // a class that wins nowhere has no boundary
  }
  const level = classes.length ? odds(threshold) : (low + high) / 2;
  return all.map((grid) => grid.map((value) => (classes.length ? odds(value) : value) - level));
}

const boundaries = new WeakMap<SurfaceView, string>(); // a ghost is drawn in many frames, and traced once

function boundary(view: SurfaceView): string {
  if (!boundaries.has(view)) {
    const paths = sides(view).map((grid) => contour(grid, view.size, 0));
    boundaries.set(view, paths.join(""));
  }
  return boundaries.get(view) ?? "";
}

/** From −1 at the low end of the view's range to 1 at the high end. */
const side = (view: SurfaceView, value: number) =>
  clamp((2 * (value - view.low)) / (view.high - view.low || 1) - 1, -1, 1);

export function Shading({ view }: { view: SurfaceView }) {
  const { size } = view;
  function paint(pixels: Uint8ClampedArray) {
    const all = grids(view.values, size);
    const many = all.length > 1 && leaders(all);
    for (let at = 0; at < size * size; at++) {
      const pixel = (size - 1 - Math.floor(at / size)) * size + (at % size);
      if (many) tint(pixels, pixel, classRgb(many.best[at]), STRENGTH * (many.first[at] - many.second[at]));
      else
        tintSigned(pixels, pixel, (view.classes.length ? STRENGTH : 2 * STRENGTH) * side(view, all[0][at]));
    }
  }
  return <Raster columns={size} rows={size} paint={paint} from={[view]} smooth />;
}

const onto = (area: Box) => `translate(${area.x},${area.y}) scale(${area.width},${area.height})`;

export function Boundary({ view, area }: { view: SurfaceView; area: Box }) {
  return (
    <path
      class="gn-contour gn-boundary"
      data-thin={!view.classes.length}
      transform={onto(area)}
      d={boundary(view)}
    />
  );
}

export interface SurfaceProps extends PointEditing {
  view: SurfaceView;
  points?: Partial<Points> | null;
  /** Earlier fits, oldest first. */
  ghosts?: SurfaceView[];
  lines?: boolean;
  /** The first-layer unit whose line stands out. */
  unit?: number | null;
  ratio?: number;
  label?: string;
  children?: (scales: Scales) => ComponentChildren;
}

export function Surface(props: SurfaceProps) {
  const { view, ghosts = [], lines = true, unit, ratio = 1, children } = props;
  const cloud = useCloud(props.points);
  const editing = usePointEditing(cloud, view.x, view.y, props);
  const numberLook = (target: number): Look => {
    const share = Math.round(side(view, target) * 5) / 5;
    const colour = `var(--${share < 0 ? "negative" : "positive"})`;
    return {
      shape: Number(share >= 0),
      colour: `color-mix(in srgb, ${colour} ${Math.abs(share) * 100}%, #9aa0a8)`,
    };
  };
  const sums = lines ? grids(view.sums, view.sums_size) : [];
  const caption = (
    <>
      {editing.hint}
      <div class="gn-key">
        {!view.classes.length && (
          <span>
            <ClassMark index={0} /> {number(view.low)} <RampMark /> {number(view.high)}{" "}
            <ClassMark index={1} />
          </span>
        )}
        <Key classes={view.classes} cloud={cloud} />
        <span>
          <LineMark kind={view.classes.length ? "gn-contour gn-boundary" : "gn-contour"} />{" "}
          {view.classes.length ? "boundary" : "halfway"}
        </span>
        {sums.length > 0 && (
          <span>
            <LineMark kind="gn-contour gn-hinge" /> first layer
          </span>
        )}
        <GhostKey ghosts={props.ghosts} />
      </div>
      {view.note && <p class="gn-note">{view.note}</p>}
    </>
  );
  return (
    <Plot
      x={view.x}
      y={view.y}
      ratio={ratio}
      boxed
      label={props.label ?? `The prediction over ${view.x.label} and ${view.y.label}`}
      under={<Shading view={view} />}
      caption={caption}
      {...editing.plot}
    >
      {(scales) => (
        <>
          <g transform={onto(scales.area)}>
            {ghosts.map((ghost, at) => (
              <path
                key={at}
                class="gn-contour gn-ghost"
                opacity={fade(at, ghosts.length)}
                d={boundary(ghost)}
              />
            ))}
            {sums.map((grid, at) => (
              <path
                key={at}
                class="gn-contour gn-hinge"
                data-strong={at === unit}
                d={contour(grid, view.sums_size, 0)}
              />
            ))}
          </g>
          <Boundary view={view} area={scales.area} />
          <Marks
            cloud={cloud}
            scales={scales}
            look={view.classes.length ? classLook : numberLook}
            lookKey={`${view.classes.length} ${view.low} ${view.high}`}
          />
          {editing.marks(scales)}
          {children?.(scales)}
        </>
      )}
    </Plot>
  );
}

/** It keeps its place before the first ghost comes, so that nothing moves when training starts. */
export const GhostKey = ({ ghosts }: { ghosts?: unknown[] }) =>
  ghosts && (
    <span style={{ visibility: ghosts.length ? undefined : "hidden" }}>
      <LineMark kind="gn-ghost" colour="var(--line-strong)" /> earlier fits
    </span>
  );

/** Older ghosts are fainter. */
export const fade = (at: number, ghosts: number) => 0.08 + (0.24 * (at + 1)) / ghosts;
