// Written by `python -m tools.protocol` from ui/protocol, which has the comments. Do not edit.

export type Pair = [number, number];

export interface Open {
  type: "open";
  page: string;
  query: string;
  carry: boolean;
}

export interface Restore {
  type: "restore";
  page: string;
  query: string;
  snapshot: string | null;
  stores: Record<string, string>;
  files: Record<string, string>;
  progress?: Record<string, string>;
}

export interface Sync {
  type: "sync";
  progress: Record<string, string | null>;
}

export interface Set {
  type: "set";
  name: string;
  value: string;
  live: boolean;
}

export interface Press {
  type: "press";
  name: string;
}

export interface Save {
  type: "save";
  name: string;
}

export interface Command {
  type: "undo" | "redo" | "cancel" | "dismiss" | "continue" | "pause" | "resume";
}

export interface Move {
  type: "move";
  target: string;
  id: number;
  start: Pair;
  to: Pair;
  reach: Pair;
  live: boolean;
}

export interface Add {
  type: "add";
  target: string;
  to: Pair;
  reach: Pair;
  label: 1 | -1;
  live: boolean;
}

export interface Spray {
  type: "spray";
  target: string;
  path: Array<Pair>;
  label: 1 | -1;
  live: boolean;
}

export interface Pick {
  type: "remove" | "flip" | "kink";
  target: string;
  id: number;
  start: Pair;
}

export interface OpenFile {
  type: "open-file";
  name: string;
  file?: string;
  content: string;
}

export interface ReadFile {
  type: "read-file";
  name: string;
  content: string;
}

export interface ChooseData {
  type: "choose-data";
  name: string;
  value: string;
}

export interface UseData {
  type: "use-data";
}

export type Edit = Move | Add | Spray | Pick;

export type Event = Open | Restore | Sync | Set | Press | Save | Command | Move | Add | Spray | Pick | OpenFile | ReadFile | ChooseData | UseData;

export interface Request {
  seq: number;
  events: Array<Event>;
  lit: number | null;
}

export interface Text {
  kind: "text";
  text: string;
  style: string;
  rich: boolean;
  nodes?: Array<Node>;
}

export interface Element {
  tag: string;
  attributes: Record<string, string>;
  children: Array<Node>;
}

export type Node = string | Element;

export interface Typeset {
  kind: "typeset";
  nodes: Array<Node>;
  style: string;
}

export interface Form {
  kind: "form";
  name: string;
  label: string;
  value: string;
  submit: string;
  draft: string;
  numeric: boolean;
  status?: [string, string];
}

export interface Editor {
  kind: "editor";
  name: string;
  label: string;
  value: string;
  marks: Array<[number, string]>;
  line: number;
}

export interface FileButton {
  kind: "file-button";
  name: string;
  label: string;
  accept: string;
  most: number;
}

export interface Twin {
  name: string;
  label: string;
  value: number;
  text: string;
}

export interface Slider {
  kind: "slider";
  name: string;
  label: string;
  value: number;
  low: number;
  high: number;
  step: number | null;
  whole: boolean;
  note: string;
  help: string;
  stops: Array<number>;
  twin?: Twin;
}

export interface Entry {
  kind: "entry";
  name: string;
  label: string;
  value: number;
}

export interface Stroke {
  d: string;
  stroke: string;
  width: number;
}

export interface Drawing {
  kind: "drawing";
  strokes: Array<Stroke>;
}

export interface Option {
  value: string;
  label: string;
  help: string;
  picture: Array<Stroke>;
}

export interface Choice {
  kind: "choice";
  name: string;
  label: string;
  options: Array<Option>;
  value: string | Array<string>;
  style: string;
}

export interface Select {
  kind: "select";
  name: string;
  label: string;
  options: Array<Option>;
  value: string;
}

export interface Toggle {
  kind: "toggle";
  name: string;
  label: string;
  value: boolean;
}

export interface ButtonLook {
  icon?: string;
  style?: string;
  help?: string;
  disabled?: boolean;
  pressed?: boolean;
  nodes?: Array<Node>;
}

export interface Button {
  icon?: string;
  style?: string;
  help?: string;
  disabled?: boolean;
  pressed?: boolean;
  nodes?: Array<Node>;
  kind: "button";
  name: string;
  label: string;
  event: Event;
}

export interface Copy {
  icon?: string;
  style?: string;
  help?: string;
  disabled?: boolean;
  pressed?: boolean;
  nodes?: Array<Node>;
  kind: "copy";
  name: string;
  label: string;
  content?: string;
  to?: [string, string];
}

export interface DataButton {
  icon?: string;
  style?: string;
  help?: string;
  disabled?: boolean;
  pressed?: boolean;
  nodes?: Array<Node>;
  kind: "data-button";
  name: string;
  label: string;
}

export interface SettingsButton {
  kind: "settings-button";
  label: string;
  changed: Array<string>;
}

export interface Link {
  kind: "link";
  label: string;
  page: string;
  query: string;
  carry: boolean;
  style: string;
}

export interface Table {
  kind: "table";
  label: string;
  head: Array<string | Array<Node>>;
  rows: Array<Array<string | Array<Node>>>;
  marked: Array<number>;
}

export interface LinkedTable {
  kind: "linked-table";
  label: string;
  head: Array<string>;
  rows: Array<Array<string>>;
  first: number;
}

export interface Sheet {
  kind: "sheet";
  name: string;
  label: string;
  head: Array<string>;
  rows: Array<Array<string>>;
}

export interface Term {
  name: string | Array<Node>;
  meaning: string | Array<Node>;
  spellings: Array<string>;
}

export interface Glossary {
  kind: "glossary";
  terms: Array<Term>;
}

export interface Fact {
  kind: "fact";
  label: string;
  nodes?: Array<Node>;
  value: string;
  help: string;
}

export interface Progress {
  kind: "progress";
  label: string;
  done: number;
  total: number;
}

export interface Pictures {
  kind: "pictures";
  panels: Array<[string, string]>;
}

export interface Group {
  kind: "group";
  name: string;
  title: string;
  note: string;
  style: string;
  children: Array<Block>;
}

export interface Popover {
  kind: "popover";
  label: string;
  nodes?: Array<Node>;
  icon: string;
  style: string;
  children: Array<Block>;
  chosen?: Option;
}

export type Buttons = Button | Copy | DataButton | SettingsButton;

export type Writing = Form | Editor | FileButton | Sheet;

export type Control = Slider | Entry | Choice | Select | Toggle | Button | Copy | DataButton | SettingsButton | Link | Pictures | Form | Editor | FileButton | Sheet;

export type Block = Slider | Entry | Choice | Select | Toggle | Button | Copy | DataButton | SettingsButton | Link | Pictures | Form | Editor | FileButton | Sheet | Text | Typeset | Table | LinkedTable | Glossary | Drawing | Fact | Progress | Group | Popover;

export type Plotly = Record<string, any>;

export type ToolName = "move" | "add" | "spray" | "remove" | "flip" | "kink" | "probe";

export interface Tool {
  name: ToolName;
  label: string;
  help: string;
  gesture: "drag" | "pick" | "place" | "brush" | "hover";
}

export interface Variant {
  value: 1 | -1;
  label: string;
  marker: Plotly;
}

export interface Toolbar {
  target: string;
  tools: Array<Tool>;
  variants: Array<Variant>;
}

export interface CursorLine {
  x: number;
  name: string;
  stops: Array<Pair>;
}

export interface Squares {
  name: string;
  columns: number;
  rows: number;
  at: Pair;
}

export interface PanelCell {
  kind: "panel";
  name: string;
  title: string;
  figure: Plotly;
  square: boolean;
  legend: Array<Plotly>;
  toolbar: Toolbar | null;
  tangents: Record<string, Array<number>> | null;
  cursor: CursorLine | null;
  squares: Squares | null;
  trail: boolean;
}

export interface BlocksCell {
  kind: "blocks";
  name: string;
  blocks: Array<Block>;
}

export interface Grid {
  areas: Array<string>;
  columns: Array<number | string>;
  rows: Array<number | string>;
}

export interface View {
  page: string;
  layout: string;
  lecture: boolean;
  zoom: string;
  palette: Record<string, string>;
  headline: string;
  buttons: Array<Block>;
  side: Array<Block>;
  top: Array<Block>;
  settings: Array<Block>;
  statement: Array<Block>;
  bottom: Array<Block>;
  below: Array<Block>;
  grid: Grid;
  cells: Array<PanelCell | BlocksCell>;
  notes: Array<[string, string] | null>;
  hint: string;
  points: Array<number>;
}

export interface HistoryEntry {
  page: string;
  query: string;
  snapshot: string;
  files: Array<string>;
  replace: boolean;
}

export interface Download {
  name: string;
  text: string;
}

export interface MenuSection {
  title: string;
  links: Array<Link>;
}

export interface Frame {
  seq: number;
  view: Plotly;
  title: string;
  menu: Array<MenuSection> | null;
  live: boolean;
  unfinished: boolean;
  notices: Array<string>;
  refused: boolean;
  warning: string;
  dialog: Array<Block> | null;
  downloads: Array<Download>;
  history: Array<HistoryEntry>;
  stores: Record<string, string>;
  files: Record<string, string>;
  progress: Record<string, string | null>;
  needs_storage: boolean;
  unsaved: boolean;
}
