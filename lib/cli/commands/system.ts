import { LiveGraph } from "../../graph/mod.ts";
import type { System } from "../../protocol/system.ts";
import { routesText } from "../../reports/routes.ts";
import { servicesText } from "../../reports/services.ts";
import { LiveSystem } from "../../system/mod.ts";
import type { Command } from "../command.ts";

function systemCommand(json: (system: System) => unknown, text: (system: System, limit: number) => string): Command {
  return {
    query: true,
    async run({ repo, print }): Promise<void> {
      using graph = new LiveGraph(repo, { mayBlock: true });
      using system = new LiveSystem(repo, graph);
      system.warmUp();
      const answer = await system.current();
      await print(json(answer), () => text(answer, Infinity));
    },
  };
}

export const routes = systemCommand((system) => system, routesText);
export const services = systemCommand(
  ({ services, serviceCaveats }) => ({ services, caveats: serviceCaveats }),
  servicesText,
);
