import { expose } from "comlink";
import { Layouts } from "./layouts.ts";

expose(new Layouts());
