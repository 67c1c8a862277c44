// People walk about a town, and three.js draws them all as instances of one mesh.
import * as THREE from 'three';
import { Crowd, NavMesh, endsOrder, init } from 'throng';
import { makeStage } from './stage.js';
import { makeTown } from './town.js';

const population = 1500;
const radius = 0.4;
const height = 1.8;
/** Seconds. After a pause, as in a hidden tab, the crowd does not try to catch up. */
const longestFrame = 0.1;

await init();

const town = makeTown(6, 4, radius);
const mesh = NavMesh.fromTriangles({ vertices: town.vertices }, { agentRadius: radius });
const crowd = new Crowd(mesh);

let seed = 0;
const anywhere = () => mesh.randomPoint(seed++).position;
const agents = crowd.addMany(Array.from({ length: population }, anywhere), { radius, height });
crowd.moveMany(agents, Array.from(agents, anywhere));

const { scene, camera, renderer, groundUnder } = makeStage(town);
// Wider than it is deep, so that it shows which way it faces.
const body = new THREE.CapsuleGeometry(radius, height - 2 * radius, 2, 6).scale(1, 1, 0.7);
const people = new THREE.InstancedMesh(
  body.translate(0, height / 2, 0),
  new THREE.MeshLambertMaterial(),
  population,
);
people.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
people.frustumCulled = false;
const coats = ['#c8452c', '#2a6fb0', '#e09b1a', '#2f8a5b'].map((name) => new THREE.Color(name));
agents.forEach((_, index) => people.setColorAt(index, coats[index % coats.length]));
scene.add(people);

const positions = new Float32Array(3 * population);
const facings = new Float32Array(3 * population);
const matrix = new THREE.Matrix4();

function placeInstances() {
  people.count = crowd.readAll({ positions, facings });
  for (let index = 0, at = 0; index < people.count; index++, at += 3) {
    matrix.makeRotationY(Math.atan2(facings[at], facings[at + 2]));
    people.setMatrixAt(
      index,
      matrix.setPosition(positions[at], positions[at + 1], positions[at + 2]),
    );
  }
  people.instanceMatrix.needsUpdate = true;
}

let hint = 'Click a street to call the red ones.';
renderer.domElement.addEventListener('click', (event) => {
  const point = groundUnder(event);
  if (!point) return;
  // A click on a house means the street beside it.
  const goal = mesh.nearestPoint(point, { reach: [10, 1, 10] }).position;
  const reds = agents.filter((_, index) => index % coats.length === 0);
  crowd.moveMany(reds, Array(reds.length).fill(goal));
  hint = `${reds.length} are called to ${goal.x.toFixed(0)}, ${goal.z.toFixed(0)}.`;
});

const status = /** @type {HTMLElement} */ (document.getElementById('status'));
const timer = new THREE.Timer();
let trips = 0;
renderer.setAnimationLoop(() => {
  crowd.step(Math.min(timer.update().getDelta(), longestFrame));
  for (const { type, agent } of crowd.events()) {
    if (!endsOrder(type) || type === 'replaced') continue;
    crowd.moveTo(agent, anywhere());
    trips++;
  }
  placeInstances();
  renderer.render(scene, camera);
  status.textContent = `${population} people have made ${trips} trips. ${hint}`;
});
