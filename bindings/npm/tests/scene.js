// tests/bindings/scene.cpp, for Node and for a browser.
import { Crowd, NavMesh, eventTypeNames, init } from 'throng';

const half = 200;
const dt = 0.03125;

function setUp(mesh, crowd) {
  const point = (seed) => mesh.randomPoint(seed).position;
  const fire = crowd.influence().addLayer('fire');
  crowd.influence().addSource(fire, point(5000), { strength: 2, radius: 6 });
  crowd.addObstacle({ base: point(5001), height: 2, radius: 1.5 });
  const quarry = crowd.add(point(0));
  crowd.moveTo(quarry, point(1000));
  for (let k = 1; k < 200; k++) {
    const agent = crowd.add(point(k), { radius: 0.4375, userData: BigInt(k) << 40n });
    if (k < 20) crowd.chase(agent, quarry, { reach: 1.5 });
    else crowd.moveTo(agent, point(1000 + k));
    if (k % 4 === 0) crowd.avoid(agent, fire, 1);
  }
}

function playSecondHalf(crowd) {
  let bits = 0;
  let types = 0;
  for (let tick = 0; tick < half; tick++) {
    crowd.step(dt);
    for (const word of new Uint32Array(crowd.positions().buffer)) bits = (bits + word) >>> 0;
    for (const { type } of crowd.events()) types += eventTypeNames.indexOf(type) + 1;
  }
  return `${crowd.stateHash().toString(16).padStart(16, '0')} ${bits} ${types}`;
}

/** Resumes from the snapshot, or with none plays from the start and makes one. */
export async function playScene(level, snapshot) {
  await init();
  const mesh = NavMesh.read(level);
  const crowd = new Crowd(mesh);
  if (snapshot) {
    const { exact, note } = crowd.restore(snapshot);
    if (!exact) throw new Error(note);
  } else {
    setUp(mesh, crowd);
    for (let tick = 0; tick < half; tick++) crowd.step(dt);
    snapshot = crowd.save();
  }
  return { digest: playSecondHalf(crowd), snapshot };
}
