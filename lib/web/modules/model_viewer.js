// Shows a 3D model. Two versions share one camera, side by side or laid over each other.
import {
  Box3, DirectionalLight, EqualDepth, Group, HemisphereLight, LessDepth, PerspectiveCamera, Scene, Sphere,
  Vector3, WebGLRenderer,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { button, choice, element, remark } from "./parts/elements.js";
import { loadModel, meshesOf, plainMaterial } from "./parts/models.js";
import { loadVersions } from "./parts/versions.js";
import { countOf } from "./parts/words.js";

const FIELD_OF_VIEW = 35;

/** @typedef {import("three").Object3D} Object3D */

/**
 * A page may have only a few WebGL contexts. So one draws every model, and each gets a copy.
 *
 * @type {WebGLRenderer | undefined}
 */
let renderer;

/** Canvases that show models through one camera. */
class Stages {
  /** @type {Map<HTMLCanvasElement, Object3D>} */
  #models = new Map();
  #camera = new PerspectiveCamera(FIELD_OF_VIEW);
  #scene = new Scene();
  #controls;
  #bounds;
  #isDue = false;

  /**
   * @param {WebGLRenderer} painter
   * @param {Object3D[]} models All that the camera must take in.
   */
  constructor(painter, models) {
    this.painter = painter;
    const box = models.reduce((whole, model) => whole.expandByObject(model, true), new Box3());
    this.#bounds = box.getBoundingSphere(new Sphere());
    this.#bounds.radius ||= 1;

    // The main light moves with the camera, so that every side can be seen.
    const light = new DirectionalLight(0xffffff, 2);
    light.position.set(0.5, 1, 1.5);
    this.#camera.add(light, light.target);
    this.#scene.add(this.#camera, new HemisphereLight(0xffffff, 0x555555, 1.2));
    this.#controls = new OrbitControls(this.#camera);
    this.#controls.addEventListener("change", () => this.#drawSoon());
    this.resizes = new ResizeObserver(() => this.#drawSoon());
  }

  /**
   * @param {Object3D} model
   * @param {string} label
   */
  add(model, label) {
    const canvas = element("canvas", "stage");
    Object.assign(canvas, { role: "img", ariaLabel: label, tabIndex: 0 });
    // The controls listen to one element, so they move to the one that is being used.
    const takeControls = () => {
      if (this.#controls.domElement !== canvas) {
        this.#controls.connect(canvas);
        this.#controls.listenToKeyEvents(canvas);
      }
    };
    canvas.addEventListener("pointerenter", takeControls);
    canvas.addEventListener("focus", takeControls);
    this.#models.set(canvas, model);
    this.resizes.observe(canvas);
    return canvas;
  }

  resetView() {
    const { center, radius } = this.#bounds;
    const distance = radius / Math.sin((FIELD_OF_VIEW / 2) * (Math.PI / 180));
    this.#camera.position.copy(center).add(new Vector3(1, 0.8, 1.4).setLength(distance));
    this.#camera.near = radius / 100;
    this.#camera.far = radius * 100;
    this.#controls.maxDistance = radius * 50;
    this.#controls.target.copy(center);
    this.#controls.update();
    this.draw();
  }

  #drawSoon() {
    if (!this.#isDue) {
      this.#isDue = true;
      requestAnimationFrame(() => this.draw());
    }
  }

  draw() {
    this.#isDue = false;
    for (const [canvas, model] of this.#models) {
      if (canvas.clientWidth === 0) {
        continue;
      }
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = canvas.clientHeight * devicePixelRatio;
      this.#camera.aspect = canvas.width / canvas.height;
      this.#camera.zoom = Math.min(this.#camera.aspect, 1);
      this.#camera.updateProjectionMatrix();
      this.painter.setSize(canvas.width, canvas.height, false);
      this.painter.render(this.#scene.add(model), this.#camera);
      this.#scene.remove(model);
      canvas.getContext("2d")?.drawImage(this.painter.domElement, 0, 0);
    }
  }
}

/**
 * Both models in one: red where only the older has a surface, and green where only the newer has.
 *
 * @param {Object3D} before
 * @param {Object3D} after
 */
function overlayOf(before, after) {
  /**
   * @param {Object3D} model
   * @param {import("three").Material} material
   * @param {number} renderOrder
   */
  const painted = (model, material, renderOrder) => {
    const copy = model.clone();
    meshesOf(copy).forEach((mesh) => Object.assign(mesh, { material, renderOrder }));
    return copy;
  };
  // The older is drawn first. The newer is then grey where it lies just as deep, and green in front.
  const older = plainMaterial(0xe0443a);
  const shared = Object.assign(plainMaterial(), { depthFunc: EqualDepth });
  const newer = Object.assign(plainMaterial(0x2fb65a), { depthFunc: LessDepth });
  return new Group().add(painted(before, older, 0), painted(after, shared, 1), painted(after, newer, 2));
}

/**
 * @param {HTMLElement} viewer
 * @param {Stages} stages
 * @param {{model: Object3D, version: {label: string}}[]} loaded
 */
function comparisonButtons(viewer, stages, [before, after]) {
  const sideBySide = requireElement(viewer, ".versions", HTMLElement);
  const legend = `Red: only in ${before.version.label} · Green: only in ${after.version.label}`;
  const stage = stages.add(overlayOf(before.model, after.model), "Both versions");
  const overlay = element("div", "versions", element("figure", "", stage, element("figcaption", "", legend)));
  sideBySide.after(overlay);
  /** @param {boolean} isOverlaid */
  const showing = (isOverlaid) => () => {
    sideBySide.hidden = isOverlaid;
    overlay.hidden = !isOverlaid;
    stages.draw();
  };
  overlay.hidden = true;
  return choice({ "Side by side": showing(false), Overlay: showing(true) });
}

/** @param {HTMLElement} viewer */
export async function show(viewer) {
  const loaded = await loadVersions(viewer, loadModel);
  for (const { version, parts, triangles, vertices, size, missing } of loaded) {
    version.describe(
      countOf(triangles, "triangle"),
      countOf(vertices, "vertex", "vertices"),
      countOf(parts, "part"),
      size.toArray().map((length) => Number(length.toPrecision(5))).join(" × "),
      ...missing.map((name) => `shown without ${name}`),
    );
  }
  if (loaded.length === 0) {
    return;
  }
  try {
    renderer ??= new WebGLRenderer({ alpha: true, antialias: true });
  } catch {
    viewer.append(remark("This browser cannot draw in 3D: it has WebGL turned off."));
    return;
  }

  const stages = new Stages(renderer, loaded.map(({ model }) => model));
  for (const { version, model } of loaded) {
    version.add(stages.add(model, version.label));
  }
  const modes = loaded.length === 2 ? [comparisonButtons(viewer, stages, loaded)] : [];
  const help = element("span", "facts end", "Drag to turn, scroll or pinch to zoom");
  viewer.prepend(element("div", "row tools", ...modes, help, button("Fit", () => stages.resetView())));
  stages.resetView();
}
