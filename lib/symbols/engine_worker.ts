import { type Endpoint, expose, wrap } from "comlink";
import { Engine } from "./engine.ts";
import type { ReadScripts } from "../languages/workspace.ts";

// The DOM's types give `self` the `postMessage` of a window, which takes an origin.
const port: Endpoint = {
  postMessage: (message) => self.postMessage(message),
  addEventListener: self.addEventListener.bind(self),
  removeEventListener: self.removeEventListener.bind(self),
};

expose(new Engine(wrap<ReadScripts>(port)));
