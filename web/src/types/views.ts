// Generated from the pydantic models by `npm run types`. Do not edit.

export interface ArithmeticView {
  title: string;
  diagram: DiagramView;
  inputs: string | ArrayLike<number>;
  layers: LayerNumbers[];
  exponentials: number[];
  shift: number;
  loss_name: string;
  loss_about: string;
  targets: string | ArrayLike<number>;
  misses: string | ArrayLike<number>;
  row_loss: number;
  row_weight: number;
  loss: number;
  rows: number;
  dropout: number;
  gradient: string | ArrayLike<number>;
  update: UpdateNumbers | null;
  nudges: NudgeView[];
}
export interface DiagramView {
  input_shape: number[];
  input_names: string[];
  input_pictures: string | ArrayLike<number>;
  layers: DiagramLayer[];
  picture_shape: "square" | "line";
  picture_size: number;
  frozen: string | ArrayLike<number>;
  parameter_count: number;
  parameter_sum: string;
}
/**
 * One layer. Its `weights` are a (sources, columns) matrix, which starts at parameter `first_weight`.
 *
 * `link` says how it is joined to the layer before: every unit to every unit, each unit to the one
 * before it, through a table of weights that are shared or looked up, or with no weights to show.
 */
export interface DiagramLayer {
  kind: string;
  label: string;
  activation: string;
  shape: number[];
  names: string[];
  link: "every" | "each" | "table" | "none";
  columns: number;
  weights: string | ArrayLike<number>;
  biases: string | ArrayLike<number>;
  first_weight: number;
  first_bias: number;
  back: number;
  off: number[];
  pictures: string | ArrayLike<number>;
}
/**
 * A layer's numbers for the row. The matrices are shaped like its weights.
 *
 * A unit's blame (`d_sums`) is the loss gradient of its sum. `returns` is weight × blame, which goes back
 * to the layer before, and `shares` is input × blame, this row's part in each weight's gradient.
 * Under dropout the layer has `received` the activations before it times `factors`.
 * A filter has `products` for every place, and `taps` says which input lay under each of its weights there.
 */
export interface LayerNumbers {
  formula: string;
  curve: string | ArrayLike<number>;
  received: string | ArrayLike<number>;
  factors: string | ArrayLike<number>;
  taps: string | ArrayLike<number>;
  workings: string[];
  products: string | ArrayLike<number>;
  sums: string | ArrayLike<number>;
  activations: string | ArrayLike<number>;
  slopes: string | ArrayLike<number>;
  d_activations: string | ArrayLike<number>;
  d_sums: string | ArrayLike<number>;
  returns: string | ArrayLike<number>;
  shares: string | ArrayLike<number>;
}
/**
 * What the step does to each parameter: it moves by −rate × `direction`.
 *
 * `direction` and each memory's `working` are sums with gaps for a parameter's own numbers: [gradient],
 * and [old 0] or [new 0] for its first memory. They are empty for an optimiser with only a `formula`.
 */
export interface UpdateNumbers {
  about: string;
  formula: string;
  direction: string;
  learning_rate: number;
  paces: number[];
  decays: number[];
  penalty: string | ArrayLike<number>;
  memories: Memory[];
  change: string | ArrayLike<number>;
  after: string | ArrayLike<number>;
}
/**
 * One of the numbers that the optimiser keeps for each parameter.
 */
export interface Memory {
  name: string;
  working: string;
  before: string | ArrayLike<number>;
  after: string | ArrayLike<number>;
}
/**
 * The loss with one parameter moved up and down by `size`, and the slope between the two.
 */
export interface NudgeView {
  index: number;
  size: number;
  above: number;
  below: number;
  slope: number;
  gradient: number;
}
/**
 * One side of a plot.
 *
 * With `clock`, its numbers are hours and are written as times of day. With `days_since`, which is in
 * seconds since 1970, they are days and are written as dates.
 */
export interface Axis {
  label: string;
  low: number;
  high: number;
  clock: boolean;
  days_since: number | null;
  labels: string[];
}
/**
 * `ticks` replace the x axis's round numbers. The y axis holds `span`, and may be in `percent`.
 */
export interface ChartView {
  x_label: string;
  y_label: string;
  series: Series[];
  marks: Mark[];
  log_x: boolean;
  log_y: boolean;
  ticks: Mark[];
  span: [number, number] | null;
  percent: boolean;
}
/**
 * One line. Without `x` it counts from 0. `low` and `high` draw a band around it.
 */
export interface Series {
  label: string;
  y: string | ArrayLike<number>;
  x: string | ArrayLike<number>;
  low: string | ArrayLike<number>;
  high: string | ArrayLike<number>;
  tone: "ink" | "positive" | "negative" | "muted" | "third" | "fourth";
  dashed: boolean;
  dots: boolean;
}
/**
 * A labelled place along the x axis.
 */
export interface Mark {
  x: number;
  label: string;
}
/**
 * One tooth for each row: actual − predicted. `groups` numbers each row's entry in `group_names`.
 */
export interface CombView {
  misses: string | ArrayLike<number>;
  held_back: string | ArrayLike<number>;
  rows: string | ArrayLike<number>;
  groups: string | ArrayLike<number>;
  group_names: string[];
  labels: string[];
  unit: string;
}
/**
 * `counts[actual][predicted]`.
 */
export interface ConfusionView {
  classes: string[];
  counts: number[][];
}
/**
 * Lines on a plot. `fitted` is the prediction for each point, from which its miss is drawn.
 */
export interface CurveView {
  x: Axis;
  y: Axis;
  lines: Line[];
  fitted: string | ArrayLike<number>;
  classes: string[];
  note: string;
}
/**
 * Heights at evenly spaced places from one end of the x axis to the other.
 */
export interface Line {
  label: string;
  y: string | ArrayLike<number>;
  tone: "ink" | "positive" | "negative" | "muted" | "third" | "fourth";
  dashed: boolean;
}
export interface GraphNode {
  label: string;
  op: string;
  data: number;
  grad: number;
  parents: number[];
  slopes: number[];
}
/**
 * Each node comes after its parents. `left_out` counts those too far from the result to be drawn.
 */
export interface GraphView {
  nodes: GraphNode[];
  left_out: number;
}
/**
 * `counts[i]` rows lie between `edges[i]` and `edges[i + 1]`.
 */
export interface HistogramView {
  label: string;
  edges: number[];
  counts: number[];
}
/**
 * All the lines share one scale.
 */
export interface MultiplesView {
  tiles: Tile[];
  log: boolean;
}
/**
 * One run: its prediction surface, or a line such as its loss. `flag` names a fault, such as "stuck".
 */
export interface Tile {
  label: string;
  caption: string;
  line: string | ArrayLike<number>;
  surface: SurfaceView | null;
  flag: string;
  best: boolean;
}
/**
 * Square grids of `size` a side, from low y to high.
 *
 * `values` holds one grid for a number or for the chance of the second of two classes, else one per class.
 * `sums` holds a grid of `sums_size` a side for each first-layer unit, whose line is where it crosses zero.
 */
export interface SurfaceView {
  x: Axis;
  y: Axis;
  size: number;
  values: string | ArrayLike<number>;
  classes: string[];
  low: number;
  high: number;
  threshold: number;
  sums: string | ArrayLike<number>;
  sums_size: number;
  note: string;
}
/**
 * Values in (height, width, channels) order: from 0 to 1, or of either sign if `signed`.
 */
export interface PixelsView {
  height: number;
  width: number;
  channels: number;
  values: string | ArrayLike<number>;
  signed: boolean;
  label: string;
}
/**
 * Rows on a plot. `target` is a class number or a value; `rows` names them, by position if empty.
 */
export interface Points {
  x: string | ArrayLike<number>;
  y: string | ArrayLike<number>;
  target: string | ArrayLike<number>;
  held_back: string | ArrayLike<number>;
  rows: string | ArrayLike<number>;
}
/**
 * A value and its 95% interval. One on studied rows is a square: alone, or as `studied` beside it.
 */
export interface Score {
  label: string;
  value: number;
  low: number | null;
  high: number | null;
  held_back: boolean;
  studied: number | null;
  strong: boolean;
  note: string;
}
export interface ScoresView {
  measure: string;
  scores: Score[];
  percent: boolean;
  span: [number, number] | null;
}
/**
 * Rows of the first and second class, by the whole hundredths in their chance of being the second.
 */
export interface ThresholdView {
  classes: string[];
  negatives: number[];
  positives: number[];
}
/**
 * Data for the browser. Its TypeScript type is generated from the class.
 */
export interface View {}
