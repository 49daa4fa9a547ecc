// How numbers are written, everywhere: a real minus sign, thousands separated, a dash for no value.
import { format } from "d3-format";

type Maybe = number | null | undefined;

function write(value: Maybe, specifier: string): string {
  if (value == null || Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  return format(specifier)(value).replace("e-", "e−").replace("e+", "e");
}

/** A number to so many significant digits. Whole digits are never rounded away: 12,345 stays 12,345. */
export function number(value: Maybe, digits = 3): string {
  const size = Math.abs(value ?? 0);
  if (size !== 0 && (size < 1e-4 || size >= 1e12)) return write(value, `.${digits - 1}~e`);
  return write(value, size >= 10 ** (digits - 1) ? ",.0f" : `,.${digits}~r`);
}

/** Like `number`, with its trailing zeros kept, so that a column of scores is even. */
export function evenly(value: Maybe): string {
  const size = Math.abs(value ?? 0);
  return size >= 1e-4 && size < 100 ? write(value, ".3r") : number(value);
}

/** A fixed count of decimals, for figures that change in place. */
export function fixed(value: Maybe, decimals = 2): string {
  return Math.abs(value ?? 0) >= 1e9 ? number(value) : write(value, `,.${decimals}f`);
}

export const signed = (value: Maybe, digits = 3) => ((value ?? 0) > 0 ? "+" : "") + number(value, digits);
export const percent = (share: Maybe, decimals = 0) => write(share, `.${decimals}%`);
export const count = (value: Maybe) => write(value, ",d");
export const plural = (n: number, one: string, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;

/** Hours as a time of day: 7.5 is 07:30. */
export function clock(hours: number): string {
  const minutes = ((Math.round(hours * 60) % 1440) + 1440) % 1440;
  return [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
}

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const timeOf = (moment: Date) => clock(moment.getUTCHours() + moment.getUTCMinutes() / 60);
const dayOf = (moment: Date) => `${moment.getUTCDate()} ${MONTHS[moment.getUTCMonth()]}`;

/** A moment in full: 3 Apr 2011 06:30. Tables have no time zone, so this is UTC. */
export const date = (moment: Date) =>
  `${dayOf(moment)} ${moment.getUTCFullYear()} ${timeOf(moment)}`.replace(" 00:00", "");

/** A tick on an axis of dates, by the largest unit that begins at it: 2011, Apr, 3 Apr or 06:30. */
export function dateTick(moment: Date): string {
  if (moment.getUTCSeconds()) return `:${String(moment.getUTCSeconds()).padStart(2, "0")}`;
  if (timeOf(moment) !== "00:00") return timeOf(moment);
  if (moment.getUTCDate() > 1) return dayOf(moment);
  return moment.getUTCMonth() ? MONTHS[moment.getUTCMonth()] : String(moment.getUTCFullYear());
}

/** Shorten a label to fit a figure. Its end is kept too, which is where similar names often differ. */
export function clip(text: string, length: number): string {
  const letters = [...text];
  if (letters.length <= Math.max(length, 2)) return text;
  const tail = Math.floor(Math.max(0, length - 2) / 2.5);
  const head = Math.max(1, Math.floor(length) - 1 - tail);
  return [...letters.slice(0, head), "…", ...letters.slice(letters.length - tail)].join("");
}
