import type { ServiceKind } from "../protocol/system.ts";

/** What is hidden until the user asks for it. `other` is config files and assets, `type` is type-only imports. */
export const LAYERS = ["test", "example", "generated", "other", "type"] as const;
export type Layer = typeof LAYERS[number];

/** Which picture of the graph is wanted. */
export interface SceneRequest {
  /** The box that has become the view. */
  root: string;
  /** The boxes that are open in place. */
  open: string[];
  /** A file or folder to show alone with its neighbours, in place of the above. */
  focus?: string;
  /** The groups of neighbours that were entered in a focus, outermost first. Only the last one's files are shown. */
  focusGroups?: string[];
  /** Files and folders to show with nothing else, in place of all the above. */
  only?: string[];
  shown: Layer[];
}

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

/** A band of a product's first screen. Its services are below both. */
export type Tier = "client" | "server";
export const TIER_NAMES: Record<Tier, string> = { client: "Clients", server: "Server" };
export const LEFTOVER_NAMES: Record<Tier, string> = { client: "Other client code", server: "Everything else" };

/** A file, a folder, or a group of a crowded folder's entries. */
export interface Box {
  id: string;
  kind: "file" | "folder" | "group";
  label: string;
  /** The file or folder; for a group, the folder that it is in. */
  path: string;
  /** What selecting it selects: its path, or a group's pattern. */
  subject: string;
  /** The paths that it stands for: each folder of a merged chain, or a group's entries. */
  paths: string[];
  modules: string[];
  lines: number;
  /** False for code in a language whose imports are not read. */
  hasImports: boolean;
  /** Boxes from one folder share this, and so a colour. */
  family: string;
  /** A neighbour from outside the view. */
  outside: boolean;
  /** The open box that it is drawn inside. */
  frame?: string;
  tier?: Tier;
  /** Set on the part of the server that probably has the most routes. */
  isApi?: boolean;
  /** In a tier, the names of its main entries. */
  contents?: string[];
  /** How many routes it handles, once that is known. */
  routes?: number;
}

/** The imports from one box to another. */
export interface BoxLink {
  id: string;
  from: string;
  to: string;
  weight: number;
  /** Set where all its edges stay inside one package. */
  inPackage?: true;
}

/** A rectangle in a row. `x` and `y` are its centre. */
export interface Place extends Point, Size {
  id: string;
  row: number;
}

export type PlacedBox = Box & Place;

/** How round the corners of a route are drawn. */
export const CORNER_RADIUS = 10;

interface RoutedLink extends BoxLink {
  /** The others appear on hover or selection. */
  drawn: boolean;
  closesCycle: boolean;
  /** Its start, its corners and its end. */
  route: Point[];
}

/** A database, a queue or an outside API, or several that did not fit. */
export interface PlacedService extends Place {
  label: string;
  /** The line under its label. */
  caption: string;
  names: string[];
  kind: ServiceKind;
}

/** What happens at run time: HTTP requests from one box to another's routes, or a box's calls of a service. */
export interface Connection extends BoxLink, Pick<RoutedLink, "drawn" | "route"> {
  kind: "requests" | "calls";
  /** How far along its route its label stands. */
  labelAt: number;
}

export interface Frame {
  id: string;
  label: string;
  subject: string;
  frame?: string;
}

export interface Crumb {
  id: string;
  label: string;
  subject: string;
}

export interface Scene {
  request: SceneRequest;
  size: Size;
  /** From the repo down to the view's root. */
  trail: Crumb[];
  boxes: PlacedBox[];
  frames: Frame[];
  links: RoutedLink[];
  services: PlacedService[];
  connections: Connection[];
  /** On a product's first screen, the height with the row of services, which is kept free until they are known. */
  fullHeight?: number;
  /** How many outside neighbours did not fit. */
  moreOutside: number;
}
