// What the compiler must accept and refuse, in a project with no types of the DOM or of Node.
import { type AgentState, Crowd, NavMesh, ThrongError, init } from 'throng';

await init();
using mesh = NavMesh.fromTriangles({ vertices: new Float32Array(9) });
using crowd = new Crowd(mesh);
const agent = crowd.add({ x: 0, y: 0, z: 0 }, { maxSpeed: 2, userData: 1 });
const layer = crowd.influence().addLayer('fire');
crowd.setAgentDef(agent, crowd.agentDef(agent));
for (const each of crowd.ids()) crowd.moveTo(each, [1, 0, 1]);
crowd.influence().value(layer, [0, 0, 0]) satisfies number;
crowd.agent(agent).state satisfies AgentState;
crowd.agentDef(agent).userData satisfies bigint;
crowd.positions() satisfies Float32Array;
export const isStale = (error: unknown) =>
  error instanceof ThrongError && error.code === 'staleHandle';

// @ts-expect-error A misspelt option.
crowd.add([0, 0, 0], { maxSped: 2 });
// @ts-expect-error A layer is no agent.
crowd.stop(layer);
// @ts-expect-error An id is no number.
crowd.stop(1);
// @ts-expect-error There is no such shape.
crowd.moveGroup([agent], [0, 0, 0], { shape: 'ring' });
// @ts-expect-error A mesh is made by a static method.
new NavMesh();
