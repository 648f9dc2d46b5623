import { LiveGraph } from "../../graph/mod.ts";
import { servicesText } from "../../reports/services.ts";
import { LiveSystem } from "../../system/mod.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  operands: [],
  query: true,
  async run({ repo, print }): Promise<void> {
    using graph = new LiveGraph(repo, { mayBlock: true });
    using system = new LiveSystem(repo, graph);
    const answer = await system.current();
    await print({ services: answer.services, caveats: answer.serviceCaveats }, () => servicesText(answer, Infinity));
  },
});
