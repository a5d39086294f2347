// The messages between a page, the background script and the host, and what the scripts share.
// The background script adds `field`, a number for each field, and alone sends "open" and "close".

/** What the user has chosen for a site. It is stored under the site's origin. */
interface Site {
  on?: boolean;
  trusted?: boolean;
  tab?: boolean;
}

/** A field's text, in three parts round its selection. */
interface FieldText {
  before: string;
  selected: string;
  after: string;
}

/** From a page. Keys are named by their parts in lower case and in order, as in "1+alt". */
type PageMessage =
  | ({ type: "text"; key: string; typed: string } & FieldText)
  | { type: "swallowed"; key: string }
  | { type: "click"; text: string }
  | { type: "escape" | "enter" | "blur" };

interface Chip {
  text: string;
  label: string;
  hint: string;
  marked: boolean;
  /** The keys that accept it. They are swallowed only while it shows. */
  keys: string[];
}

type Edit = [start: number, end: number, text: string];
type Underline = [start: number, end: number, style: "spelling" | "other"];

/** From the host. It holds only if `number` is that of the page's last message. */
interface Answer {
  number: number;
  edits: Edit[];
  /** Where the selection belongs after the edits, or null if the field is right as it is. */
  selection: [start: number, end: number] | null;
  underlines: Underline[] | null;
  /** Missing while the chips wait for the boost. */
  chips?: (Chip | null)[];
  /** Keys to keep from the page, for the next key only. */
  swallow: string[];
}

/** From the host, for the popup. */
interface HostStatus {
  problem: string;
  private?: boolean;
}

/** A text area or a rich text, whose positions count UTF-16 units. */
interface Field {
  element: HTMLElement;
  /** Null if the selection is not inside the field. */
  read(): FieldText | null;
  select(start: number, end: number): void;
  cursorBox(): DOMRect;
  underline(underlines: Underline[]): void;
  hide(): void;
}
