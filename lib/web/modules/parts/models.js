// Reads STL, OBJ and glTF files, with the loaders of three.js.
import {
  Box3, DoubleSide, Group, LoadingManager, Mesh, MeshStandardMaterial, Vector3,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { OBJLoader } from "three/addons/loaders/OBJLoader.js";
import { STLLoader } from "three/addons/loaders/STLLoader.js";
import { DAMAGED, Problem } from "./versions.js";

const MAX_MODEL_BYTES = 128 << 20;
const MAX_TRIANGLES = 5_000_000;

/** @typedef {import("./versions.js").Version} Version */
/** @typedef {import("three").Object3D} Object3D */

export function plainMaterial(color = 0x9aa7b4) {
  return new MeshStandardMaterial({ color, side: DoubleSide, flatShading: true, roughness: 0.7 });
}

/**
 * @param {Object3D} model
 * @returns {Mesh[]}
 */
export function meshesOf(model) {
  return /** @type {Mesh[]} */ (model.getObjectsByProperty("isMesh", true));
}

/** @param {ArrayBuffer} bytes */
function readStl(bytes) {
  // The loader believes the count of a binary file's header, and would reserve room for that many.
  const isText = /^[^]{0,4}solid/.test(new TextDecoder().decode(bytes.slice(0, 10)));
  if (!isText && 84 + new DataView(bytes).getUint32(80, true) * 50 > bytes.byteLength) {
    throw new Problem(DAMAGED);
  }
  return new Mesh(new STLLoader().parse(bytes), plainMaterial());
}

/** @param {ArrayBuffer} bytes */
function readObj(bytes) {
  // One loose line or point would make the loader take all of its object for lines.
  const model = new OBJLoader().parse(new TextDecoder().decode(bytes).replace(/^\s*[lp]\s.*$/gm, ""));
  for (const mesh of meshesOf(model)) {
    mesh.material = plainMaterial();
  }
  return model;
}

/**
 * A glTF file may name other files. Only those beside it in the same revision are loaded.
 *
 * @param {ArrayBuffer} bytes
 * @param {Version} version
 * @param {Set<string>} missing Gets the names of those that cannot be had.
 */
async function readGltf(bytes, version, missing) {
  const names = new Map();
  const manager = new LoadingManager(undefined, undefined, (address) => {
    missing.add(names.get(address) ?? "a part of itself");
  });
  manager.setURLModifier((name) => {
    if (/^(data|blob):/.test(name)) {
      return name;
    }
    // No such blob exists, so an address of another site fails without a request.
    const address = /^([\w+.-]+:|[/\\])/.test(name) ? `blob:${names.size}` : version.sibling(name).href;
    names.set(address, name);
    return address;
  });
  try {
    return (await new GLTFLoader(manager).parseAsync(bytes, "")).scene;
  } catch (error) {
    if (missing.size > 0) {
      throw new Problem(`This model cannot be shown without ${[...missing].join(", ")}.`);
    }
    throw /DRACO|Meshopt|KTX2/i.test(String(error))
      ? new Problem("This model is compressed in a way that the viewer cannot read.")
      : error;
  }
}

/** @param {Version} version */
export async function loadModel(version) {
  const bytes = await (await version.fetch(MAX_MODEL_BYTES)).arrayBuffer();
  const missing = new Set();
  const read = { stl: readStl, obj: readObj }[version.format] ?? readGltf;
  const content = await read(bytes, version, missing);

  const meshes = meshesOf(content);
  let triangles = 0;
  let vertices = 0;
  for (const { geometry } of meshes) {
    const count = geometry.getAttribute("position")?.count ?? 0;
    triangles += Math.floor((geometry.index?.count ?? count) / 3);
    vertices += count;
  }
  const size = new Box3().setFromObject(content, true).getSize(new Vector3());
  if (triangles === 0 || !Number.isFinite(size.length())) {
    throw new Problem("This file has no surface to show. It may be damaged, or not be a model.");
  }
  if (triangles > MAX_TRIANGLES) {
    throw new Problem("This model is too large to show: it has over 5 million triangles.");
  }

  // In STL files Z points up, and on the stage Y does.
  const model = new Group().add(content);
  model.rotation.x = version.format === "stl" ? -Math.PI / 2 : 0;
  return { model, parts: meshes.length, triangles, vertices, size, missing: [...missing] };
}
