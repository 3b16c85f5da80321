// The shapes of what the server sends, and of what the page's modules pass to each other.

/** A value of any JSON type. */
type Json = any;
type Arguments = Record<string, Json>;
type Children = import("preact").ComponentChildren;

interface Schema {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: Json;
  enum?: Json[];
  writeOnly?: boolean;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
}

interface Tool {
  name: string;
  description: string;
  plugin: string;
  inputSchema: Schema;
  readOnly: boolean;
  prompt: boolean;
}
interface Call {
  tool: string;
  arguments: Arguments;
}
interface Panel extends Call {
  title: string;
}
interface PluginStatus {
  id: string;
  jar: string;
  state: string;
  version?: string;
  error?: string;
}
interface Catalog {
  pluginsFolder: string;
  model: string | null;
  tools: Tool[];
  plugins: PluginStatus[];
  panels: Panel[];
}
interface SettingsSection {
  id: string;
  schema: Schema;
  values: Arguments;
  overridden: string[];
  testable: boolean;
  error?: string;
}
interface Attachment {
  name: string;
  mediaType: string;
  base64: string;
}
interface Result {
  ok: boolean;
  text?: string;
  meta?: Json;
  error?: { message: string };
  attachments?: Attachment[];
}

interface Card {
  title: string;
  blocks: Block[];
}
/** Which fields a block has depends on its type, and a later version may send other types. */
type Block = { type: string; text?: string } & Record<string, Json>;
interface Choice {
  value: Json;
  label: string;
}
interface CardField {
  type: string;
  argument: string;
  label: string;
  value?: Json;
  hint?: string;
  optional?: boolean;
  whenEmpty?: string;
  choices?: Choice[];
  when?: { argument: string; value: string };
}
interface Action extends Call {
  label: string;
  ask?: string[];
  fields?: CardField[];
  editing?: boolean;
  preview?: string;
  confirm?: string;
}
interface Row {
  cells: string[];
  actions?: Action[];
}
interface Item {
  key: string;
  text: string;
  title?: string;
  badges?: { text: string; tone: string }[];
  highlights?: string[];
  details?: { text: string; at?: string }[];
  session?: string;
  opens?: Action;
  actions?: Action[];
}

/** What some buttons act on: an item, a row, or the card itself. */
interface Subject {
  key: string;
  /** What the user sees of it. */
  seen: Json;
  actions: Action[];
  opens?: Action;
}

/** A control, whether a card or a schema describes it. */
interface Field {
  /** With dots if it lies inside an object. */
  name: string;
  label: string;
  type: string;
  hint?: string;
  placeholder?: string;
  required?: boolean;
  value?: Json;
  /** What an unset checkbox shows. */
  fallback?: Json;
  whenEmpty?: string;
  choices?: Choice[];
  when?: { argument: string; value: string };
  /** The elements of a list, or the values of a map. */
  item?: Field;
  fields?: Field[];
}

/** What a form holds for one field. The value is undefined if it is empty. */
interface Entered {
  field: Field;
  value: Json;
  changed: boolean;
}

/** What the user has typed and not yet sent. */
interface Draft {
  values: Arguments;
  /** Of the thing that is edited, as the user last saw it. */
  version?: string;
  /** Where that thing can be seen, if it leaves its list. */
  opens?: Call;
}

interface Message {
  id: string;
  kind: string;
  text: string;
  html?: string;
  at: string;
  position: number;
  revision: number;
  partial: boolean;
  failed: boolean;
  call?: { tool: string; arguments: string };
  meta?: Json;
  attachments?: Attachment[];
}
interface TurnStatus {
  revision: number;
  phase?: string;
  delivery: string;
  waitingFor: string[];
}
interface Turn {
  id: string;
  position: number;
  status?: TurnStatus;
  messages: Message[];
}
interface SessionLine {
  id: string;
  title: string;
  changedAt: string;
  excerpt: string;
}
interface Question {
  id: string;
  tool: string;
  sessionId: string;
  reason?: string;
  arguments: Json;
}

/** All that the page knows of the server. */
interface Live {
  /** Whose turns these are. */
  session?: string;
  catalog?: Catalog;
  turns: Turn[];
  title: string;
  sessions: SessionLine[];
  questions: Question[];
  /** By plugin, a number that changes when its panels do. */
  panels: Record<string, number>;
  gone?: boolean;
  problem?: string;
}

/** What the parts of a card can ask of the view that shows it. */
interface ViewHandle {
  /** Begins the keys of its drafts. */
  scope: string;
  isPanel: boolean;
  arguments: Arguments;
  /** Returns whether the user has emptied a filter. */
  wasEmptied(argument: string): boolean;
  /** Reads and shows the card as it is now, if its tool only reads. */
  refresh(): Promise<Card | undefined>;
  run(call: Call): Promise<void>;
  /** Tells the user something, above the card. */
  warn(text: string): void;
  /** Shows the same tool's card for other arguments. */
  show(args: Arguments): void;
  /** Returns the address of a call that leads to a panel. */
  addressOf(call: Call): string | undefined;
}
