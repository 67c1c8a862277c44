// The part of the example that has nothing to do with Throng: the town, its lights and a camera.
import * as THREE from 'three';

/** @param {ReturnType<typeof import('./town.js').makeTown>} town */
export function makeStage({ width, depth, houses }) {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color('#dfe7ee');
  const sun = new THREE.DirectionalLight('white', 1.8);
  sun.position.set(-1, 3, 2);
  scene.add(sun, new THREE.HemisphereLight('white', '#8a8478', 1.5));

  const ground = new THREE.Mesh(
    new THREE.PlaneGeometry(width, depth).rotateX(-Math.PI / 2).translate(width / 2, 0, depth / 2),
    new THREE.MeshLambertMaterial({ color: '#cfcabd' }),
  );
  scene.add(ground);

  const box = new THREE.BoxGeometry().translate(0.5, 0.5, 0.5);
  const plaster = new THREE.MeshLambertMaterial({ color: '#f4efe4' });
  houses.forEach(({ left, top, right, bottom }, index) => {
    const house = new THREE.Mesh(box, plaster);
    house.position.set(left, 0, top);
    house.scale.set(right - left, 3 + (index % 3), bottom - top);
    scene.add(house);
  });

  const camera = new THREE.PerspectiveCamera(40, 1, 1, 1000);
  camera.position.set(width / 2, 0.68 * width, 1.45 * depth);
  camera.lookAt(width / 2, 0, 0.56 * depth);

  const renderer = new THREE.WebGLRenderer({ antialias: true });
  document.body.append(renderer.domElement);
  const fit = () => {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', fit);
  fit();

  /** @param {MouseEvent} event */
  const groundUnder = ({ clientX, clientY }) => {
    const ray = new THREE.Raycaster();
    const at = new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
    ray.setFromCamera(at, camera);
    return ray.intersectObject(ground)[0]?.point;
  };
  return { scene, camera, renderer, groundUnder };
}
