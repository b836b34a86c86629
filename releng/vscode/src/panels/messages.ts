// What the extension and the scripts of its panels say to each other.

export interface Picture {
  number: number;
  title: string;
  hasAxes: boolean;
  /** In base 64. */
  image: string;
}

export interface Look {
  width: number;
  height: number;
  dark: boolean;
  logarithmic: number[];
}

export type FromPictures = { kind: 'look'; look: Look } | { kind: 'export'; number: number; title: string };
export type ToPictures = { kind: 'pictures'; pictures: Picture[] } | { kind: 'problem'; text: string };

export interface Overview {
  shape: number[];
  axes: string[];
  summary: string;
  rows: number;
  columns: number;
  low: string;
  high: string;
  histogram: number[];
  heatMap: string;
  key: string;
}

export interface Window {
  slice: number[];
  row: number;
  column: number;
  rows: number;
  columns: number;
}

export interface Cells {
  texts: string[][];
  colours: string[][];
}

export type FromTensor =
  | { kind: 'overview'; slice: number[] }
  | { kind: 'cells'; window: Window }
  | { kind: 'copy'; window: Window }
  | { kind: 'save' };

export type ToTensor =
  | { kind: 'overview'; expression: string; overview: Overview }
  | { kind: 'cells'; window: Window; cells: Cells }
  | { kind: 'stopped' }
  | { kind: 'problem'; text: string };
