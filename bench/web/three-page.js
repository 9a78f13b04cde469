// The peer: the least three.js page that shows a cube, or the OBJ file that the address names, and orbits it.
import {
  AmbientLight,
  BoxGeometry,
  DirectionalLight,
  Mesh,
  MeshPhongMaterial,
  PerspectiveCamera,
  Scene,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

const renderer = new WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);

const camera = new PerspectiveCamera(40, innerWidth / innerHeight, 0.1, 100);
camera.position.set(1.5, 2, 4);
const light = new DirectionalLight(0xffffff, 2);
light.position.set(1, 2, 3);
const file = new URLSearchParams(location.hash.slice(1)).get('open');
const model = file ? await new OBJLoader().loadAsync(file) : new Mesh(new BoxGeometry(), new MeshPhongMaterial());
const scene = new Scene().add(model, light, new AmbientLight(0xffffff, 0.3));

let request = 0;
new OrbitControls(camera, renderer.domElement).addEventListener('change', () => {
  request ||= requestAnimationFrame(() => {
    request = 0;
    renderer.render(scene, camera);
  });
});
renderer.render(scene, camera);
window.dispatchEvent(new Event('shown'));
