// Generated from the pydantic models by `npm run types`. Do not edit.
import type { ArithmeticView, ChartView, CombView, ConfusionView, CurveView, DiagramView, GraphView, MultiplesView, Points, ScoresView, SurfaceView, ThresholdView } from "./views";
import type { EmbeddingView, GalleryView, ReadingView, ShiftView, SlideView, StacksView } from "./pictures";
export type { ArithmeticView, Axis, ChartView, CombView, ConfusionView, CurveView, DiagramLayer, DiagramView, GraphNode, GraphView, LayerNumbers, Line, Mark, Memory, MultiplesView, NudgeView, PixelsView, Points, Score, ScoresView, Series, SurfaceView, ThresholdView, Tile, UpdateNumbers } from "./views";
export type { EmbeddingView, GalleryView, Place, Reader, ReadingView, ShiftView, SlideView, Stack, StacksView } from "./pictures";

export type Panel =
  | CurvePanel
  | SurfacePanel
  | CombPanel
  | ThresholdPanel
  | DiagramPanel
  | ArithmeticPanel
  | GraphPanel
  | ChartPanel
  | ScoresPanel
  | ConfusionPanel
  | MultiplesPanel
  | GalleryPanel
  | SketchPanel
  | SlidePanel
  | ShiftPanel
  | StacksPanel
  | EmbeddingPanel
  | TablePanel
  | SumsPanel;

export interface Answer {
  html: string;
  right: boolean;
  reply: string;
}
export interface ArithmeticPanel {
  title: string;
  wide: boolean;
  kind: "arithmetic";
  view: ArithmeticView;
  stage: "forward" | "loss" | "backward" | "update";
}
export interface ChartPanel {
  title: string;
  wide: boolean;
  kind: "chart";
  view: ChartView;
  x_max: number | null;
}
/**
 * Python to read. Nothing runs it until the learner runs the exported notebook.
 */
export interface Code {
  kind: "code";
  source: string;
}
export interface CombPanel {
  title: string;
  wide: boolean;
  kind: "comb";
  view: CombView;
  pick: Pick | null;
  selected: number | null;
}
/**
 * Clicking a row puts it in a setting, or with `many` puts it in or out of a list.
 */
export interface Pick {
  setting: string;
  many: boolean;
}
export interface ConfusionPanel {
  title: string;
  wide: boolean;
  kind: "confusion";
  view: ConfusionView;
}
/**
 * Changes one setting of a figure. A slider has a range, and the other styles have options.
 */
export interface Control {
  setting: string;
  label: string;
  style: "slider" | "stops" | "player" | "choice" | "toggle";
  start: unknown;
  options: Option[];
  low: number;
  high: number;
  step: number;
  clock: boolean;
}
export interface Option {
  label: string;
  value: unknown;
}
export interface CurvePanel {
  title: string;
  wide: boolean;
  kind: "curve";
  view: CurveView;
  points: Points | null;
  ghosts: CurveView[];
  grips: Grip[];
  pick: Pick | null;
  selected: number | null;
  draws: string | null;
}
/**
 * A handle on a curve. It shows when the lesson gives its setting a slider.
 */
export interface Grip {
  label: string;
  x: number;
  y: number;
  up: Pull;
}
/**
 * How a place on an axis becomes a setting: (place − offset) ÷ scale.
 */
export interface Pull {
  setting: string;
  offset: number;
  scale: number;
}
export interface DiagramPanel {
  title: string;
  wide: boolean;
  kind: "diagram";
  view: DiagramView;
  values: number[][];
}
export interface Drawing {
  panels: Panel[];
  readings: {
    [k: string]: Reading;
  };
  link: string;
}
export interface SurfacePanel {
  title: string;
  wide: boolean;
  kind: "surface";
  view: SurfaceView;
  points: Points;
  pick: Pick | null;
  selected: number | null;
  adds: string | null;
}
export interface ThresholdPanel {
  title: string;
  wide: boolean;
  kind: "threshold";
  view: ThresholdView;
  value: number;
}
export interface GraphPanel {
  title: string;
  wide: boolean;
  kind: "graph";
  view: GraphView;
}
export interface ScoresPanel {
  title: string;
  wide: boolean;
  kind: "scores";
  view: ScoresView;
  bars: boolean;
}
export interface MultiplesPanel {
  title: string;
  wide: boolean;
  kind: "multiples";
  view: MultiplesView;
}
export interface GalleryPanel {
  title: string;
  wide: boolean;
  kind: "gallery";
  view: GalleryView;
}
/**
 * A pad that sets "strokes".
 */
export interface SketchPanel {
  title: string;
  wide: boolean;
  kind: "sketch";
  view: ReadingView;
}
/**
 * A filter that sets "left" and "top".
 */
export interface SlidePanel {
  title: string;
  wide: boolean;
  kind: "slide";
  view: SlideView;
}
/**
 * Sliders that set "across" and "down".
 */
export interface ShiftPanel {
  title: string;
  wide: boolean;
  kind: "shift";
  view: ShiftView;
}
export interface StacksPanel {
  title: string;
  wide: boolean;
  kind: "stacks";
  view: StacksView;
}
export interface EmbeddingPanel {
  title: string;
  wide: boolean;
  kind: "embedding";
  view: EmbeddingView;
}
export interface TablePanel {
  title: string;
  wide: boolean;
  kind: "table";
  columns: string[];
  rows: string[][];
}
/**
 * Arithmetic written out, a line at a time: what is worked out, how, and the result.
 */
export interface SumsPanel {
  title: string;
  wide: boolean;
  kind: "sums";
  lines: [string, string, string][];
  note: string;
}
/**
 * One number that a figure measured. Prose can quote it, and a goal can ask for it.
 */
export interface Reading {
  label: string;
  value: number;
  style: number | ("%" | "clock" | "short");
  text: string;
}
/**
 * A lesson's place on the course map.
 */
export interface Entry {
  id: string;
  title: string;
  about: string;
  part: string;
  minutes: number;
  exercises: string[];
}
export interface FigureBlock {
  kind: "figure";
  id: string;
  title: string;
  caption: string;
  controls: Control[];
  readings: string[];
  gestures: {
    [k: string]: unknown;
  };
}
/**
 * A figure after the learner's changes. `unmet` has a hint for each goal that it does not reach.
 */
export interface FigureState {
  drawing: Drawing;
  unmet: {
    [k: string]: string;
  };
}
export interface Goal {
  kind: "goal";
  id: string;
  ask: string;
  figure: string;
  readings: string[];
  solution: {
    [k: string]: unknown;
  };
  why: string;
}
export interface Heading {
  kind: "heading";
  text: string;
}
export interface LessonView {
  entry: Entry;
  blocks: (Prose | Heading | Code | FigureBlock | Prediction | NumberCheck | Question | Goal)[];
  glossary: {
    [k: string]: string;
  };
}
export interface Prose {
  kind: "prose";
  html: string;
}
/**
 * A guess to commit to. It veils the next figure, under which `see` then waits to be opened.
 */
export interface Prediction {
  kind: "predict";
  id: string;
  ask: string;
  options: string[];
  unit: string;
  see: string;
}
export interface NumberCheck {
  kind: "number";
  id: string;
  ask: string;
  answer: string;
  within: number;
  unit: string;
  slips: Slip[];
  hides: boolean;
  hint: string;
  why: string;
}
export interface Slip {
  answer: string;
  hint: string;
}
export interface Question {
  kind: "question";
  id: string;
  ask: string;
  answers: Answer[];
}
/**
 * A reading that must lie in a range, and what to say while it does not.
 */
export interface Need {
  reading: string;
  under: number | null;
  at_least: number | null;
  hint: string;
}
export interface OfflinePage {
  course: Entry[];
  lesson: LessonView;
  recordings: {
    [k: string]: Recording;
  };
  bare: boolean;
}
/**
 * What an offline page can show of a figure: the controls that still work, and each of their states.
 */
export interface Recording {
  controls: Control[];
  takes: Take[];
  panels: Panel[];
}
/**
 * One recorded state. Its panels are numbered into a list, because most takes share some.
 */
export interface Take {
  changes: {
    [k: string]: unknown;
  };
  state: FigureState;
  panels: number[];
}
/**
 * By lesson, then by exercise or prediction: "passed", or the guess.
 */
export interface Progress {
  version: 1;
  lessons: {
    [k: string]: {
      [k: string]: string;
    };
  };
}
