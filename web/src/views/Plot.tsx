// The frame of every chart: two scales, their axes, and a clipped area to draw in.
import { type ScaleContinuousNumeric, scaleLinear, scaleLog, scaleUtc } from "d3-scale";
import type { ComponentChildren, ComponentProps } from "preact";
import { clip, clock, date, dateTick, number } from "../format";
import { type Drag, follow, type Place, placeOf, useWidth } from "./hooks";
import type { Box } from "./Raster";

export interface PlotAxis {
  label: string;
  low: number;
  high: number;
  clock?: boolean;
  /** Its numbers are days since this moment, which is in seconds since 1970. */
  days_since?: number | null;
  /** Of categories, which stand at 0, 1, 2 and so on. */
  labels?: string[];
  log?: boolean;
  /** Its numbers are shares, written as percentages. */
  percent?: boolean;
  /** Its numbers are counts, so no tick falls between two. */
  whole?: boolean;
  /** In place of round numbers. */
  ticks?: number[];
  format?: (value: number) => string;
}

type Scale = ScaleContinuousNumeric<number, number>;

/** From data to pixels, and the plotting area in pixels. */
export interface Scales {
  x: Scale;
  y: Scale;
  area: Box;
}

export interface PlotProps {
  x: PlotAxis;
  y: PlotAxis;
  label: string;
  height?: number;
  /** The area's height over its width, in place of `height`. */
  ratio?: number;
  /** Room on the right for labels, in pixels. */
  right?: number;
  /** A box around the area in place of grid lines. */
  boxed?: boolean;
  children?: (scales: Scales) => ComponentChildren;
  /** HTML that fills the area, beneath the drawing. */
  under?: ComponentChildren;
  /** Drawn last and not clipped. */
  over?: (scales: Scales) => ComponentChildren;
  caption?: ComponentChildren;
  onPress?: (at: Place, scales: Scales) => Drag | undefined;
  onHover?: (at: Place | null, scales: Scales) => void;
  /** Roles and key handlers, for a plot that can be worked. */
  control?: ComponentProps<"svg">;
}

const MARGIN = { left: 46, top: 24, bottom: 38 };

const DAY = 86_400; // seconds
const momentAt = (days: number, since: number) => new Date(Math.round(1000 * (since + DAY * days)));

export function writeOn({ format, days_since: since, ...axis }: Partial<PlotAxis>, digits = 3) {
  if (format) return format;
  if (axis.clock) return clock;
  if (since != null) return (days: number) => date(momentAt(days, since));
  return (value: number) => (axis.percent ? `${number(value * 100, digits)}%` : number(value, digits));
}

/** The ticks of a short span of dates may name no year, so the title gives the first date. */
const titleOf = ({ label, days_since: since }: PlotAxis) =>
  since == null ? label : `${label}, from ${date(momentAt(0, since))}`;

function ticksOf(axis: PlotAxis, scale: Scale, room: number): number[] {
  const wanted = Math.max(2, Math.round(room));
  if (axis.ticks) return axis.ticks;
  if (axis.labels?.length) {
    const every = Math.ceil(axis.labels.length / (2 * wanted));
    return [...axis.labels.keys()].filter((at) => at % every === 0);
  }
  const since = axis.days_since;
  if (since != null) {
    const moments = scaleUtc().domain([momentAt(axis.low, since), momentAt(axis.high, since)]);
    return moments.ticks(wanted).map((moment) => (+moment / 1000 - since) / DAY);
  }
  const all = scale.ticks(scale.ticks(wanted).length < 2 ? wanted * 2 : wanted);
  if (!axis.log) return axis.whole ? all.filter(Number.isInteger) : all;
  const leading = (digits: string) => all.filter((tick) => digits.includes(tick.toExponential()[0]));
  const round = [leading("1"), leading("125"), all].find((ticks) => ticks.length >= 2) ?? all;
  return round.filter((_, at) => at % Math.ceil(round.length / (wanted + 1)) === 0);
}

/** Tick labels must fit the margin, so thousands and millions are shortened. */
export function tickText(axis: Partial<PlotAxis>, value: number): string {
  const size = Math.abs(value);
  if (axis.labels?.length) return clip(axis.labels[Math.round(value)] || "(gap)", 7);
  if (axis.days_since != null) return dateTick(momentAt(value, axis.days_since));
  if (axis.format || axis.clock || axis.percent) return writeOn(axis, 5)(value);
  if (size >= 1e9 || (size < 1e-3 && size > 0))
    return value.toExponential().replace("+", "").replaceAll("-", "−");
  if (size >= 1e6) return `${number(value / 1e6, 8)}M`;
  return size >= 1e4 ? `${number(value / 1e3, 8)}k` : number(value, 8).replace(",", "");
}

/** The ticks along the bottom whose labels touch neither one another nor the figure's sides. */
function uncrowded(axis: PlotAxis, { x, area }: Scales, width: number) {
  let taken = Number.NEGATIVE_INFINITY;
  return ticksOf(axis, x, area.width / 70).flatMap((tick) => {
    const text = tickText(axis, tick);
    const half = text.length * 3.3;
    const middle = Math.min(x(tick), width + 6 - half);
    if (middle - half < taken + 8) return [];
    taken = middle + half;
    return { tick, text, shift: middle - x(tick) };
  });
}

export function Plot(props: PlotProps) {
  const {
    label,
    ratio,
    right = 12,
    boxed,
    children,
    under,
    over,
    caption,
    onPress,
    onHover,
    control,
  } = props;
  const [ref, width] = useWidth();
  const bottom = props.x.label ? MARGIN.bottom : 22;
  const across = Math.max(40, width - MARGIN.left - right);
  const height = ratio ? Math.round(across * ratio) + MARGIN.top + bottom : (props.height ?? 260);
  const area = { x: MARGIN.left, y: MARGIN.top, width: across, height: height - MARGIN.top - bottom };
  const stripe = area.height / (props.y.labels?.length || 1); // a wide one has room to be named along it
  const [floor, edge] = [area.y + area.height, area.x + area.width];
  const scale = (axis: PlotAxis, range: number[]): Scale =>
    (axis.log ? scaleLog() : scaleLinear()).domain([axis.low, axis.high]).range(range);
  const scales = { x: scale(props.x, [area.x, edge]), y: scale(props.y, [floor, area.y]), area };
  const bleed = boxed ? 0 : 5; // a mark on the edge of an open plot is shown whole
  const clipped = {
    x: area.x - bleed,
    y: area.y - bleed,
    width: across + 2 * bleed,
    height: area.height + 2 * bleed,
  };
  const inset = [area.y / height, 1 - edge / width, bottom / height, area.x / width];

  return (
    <div class="gn-figure">
      <div class="gn-plot" ref={ref}>
        {under && (
          <div class="gn-under" style={{ inset: inset.map((share) => `${share * 100}%`).join(" ") }}>
            {under}
          </div>
        )}
        <svg
          viewBox={`0 0 ${width} ${height}`}
          role="img"
          aria-label={label}
          onPointerDown={
            onPress && ((event) => event.button === 0 && follow(event, onPress(placeOf(event), scales)))
          }
          onPointerMove={onHover && ((event) => onHover(placeOf(event), scales))}
          onPointerLeave={onHover && (() => onHover(null, scales))}
          {...control}
        >
          <g class="gn-axes">
            {ticksOf(props.y, scales.y, area.height / 40).map((tick) => (
              <g key={tick} transform={`translate(${area.x},${scales.y(tick)})`}>
                <line x2={boxed ? -4 : area.width} class={tick ? undefined : "gn-rule"} />
                {props.y.labels?.length && stripe > 50 ? (
                  <text transform="rotate(-90)" y="-9" text-anchor="middle">
                    {clip(props.y.labels[tick] || "(gap)", Math.floor(stripe / 6.5))}
                  </text>
                ) : (
                  <text x="-7" dy="0.33em" text-anchor="end">
                    {tickText(props.y, tick)}
                  </text>
                )}
              </g>
            ))}
            {uncrowded(props.x, scales, width).map(({ tick, text, shift }) => (
              <g key={tick} transform={`translate(${scales.x(tick)},${floor})`}>
                <line class="gn-rule" y2="4" />
                <text x={shift} y="17" text-anchor="middle">
                  {text}
                </text>
              </g>
            ))}
            {boxed ? (
              <rect class="gn-rule" {...area} />
            ) : (
              <path class="gn-rule" d={`M${area.x},${floor}H${edge}`} />
            )}
            <text class="gn-axis-title" y="12">
              {clip(titleOf(props.y), width / 6.5)}
            </text>
            <text class="gn-axis-title" x={edge} y={height - 4} text-anchor="end">
              {clip(titleOf(props.x), edge / 6.5)}
            </text>
          </g>
          <svg {...clipped} viewBox={Object.values(clipped).join(" ")} aria-hidden="true">
            {children?.(scales)}
          </svg>
          {over?.(scales)}
        </svg>
      </div>
      {caption}
    </div>
  );
}

/** A path through the points, broken wherever one is not finite. */
export function trail(length: number, xAt: (at: number) => number, yAt: (at: number) => number): string {
  let path = "";
  let pen = "M";
  for (let at = 0; at < length; at++) {
    const [x, y] = [xAt(at), Math.max(-1e5, Math.min(1e5, yAt(at)))];
    const drawn = Number.isFinite(x + y);
    if (drawn) path += `${pen}${x.toFixed(1)},${y.toFixed(1)}`;
    pen = drawn ? "L" : "M";
  }
  return path;
}

export interface EndLabel {
  text: string;
  y: number;
  colour: string;
}

/** Lines of text, each as near its wanted height as the others allow. The heights are in order from the top. */
export function apart(wanted: number[], top: number, bottom: number): number[] {
  let above = top - 14;
  return wanted.map((y, at) => {
    above = Math.min(Math.max(y, above + 14), bottom - 14 * (wanted.length - 1 - at));
    return above;
  });
}

/** Names at the right-hand ends of lines. */
export function EndLabels({ labels, area }: { labels: EndLabel[]; area: Box }) {
  const sorted = labels.filter(({ text, y }) => text && !Number.isNaN(y)).sort((a, b) => a.y - b.y);
  const levels = apart(
    sorted.map(({ y }) => y),
    area.y,
    area.y + area.height,
  );
  return sorted.map(({ text, colour }, at) => (
    <text
      key={at}
      x={area.x + area.width + 9}
      y={levels[at]}
      dy="0.33em"
      fill={inked(colour)}
      class="gn-label"
    >
      {clip(text, 18)}
    </text>
  ));
}

/** A line's name. One that only its dashes tell from another's shows them. */
export function nameOf<Line extends { label: string; tone: string; dashed: boolean }>(
  line: Line,
  _: number,
  all: Line[],
) {
  const twin = all.some((other) => other.label && other.tone === line.tone && !other.dashed);
  return line.label && line.dashed && twin ? `╌ ${line.label}` : line.label;
}

export const roomFor = (names: string[]) =>
  14 + Math.min(18, Math.max(0, ...names.map((name) => name.length))) * 6.6;

/** A mark's colour, drawn towards the ink far enough to be read as text. */
export const inked = (colour: string) => `color-mix(in srgb, ${colour} 70%, var(--ink))`;
