#!/usr/bin/env python3
"""Writes the benchmark scenes: plain .glb files that any engine can open.

    make_scenes.py OUT_DIR [--seed N] [--scale F] [--character X.glb] [--level X.glb]

Each scene has one camera and KHR_lights_punctual lights, and reads well at EV100 0.
Another seed or scale gives inputs that nothing was tuned to. Without --level the map is a
generated town, and without --character the crowd is of caterpillars. Needs numpy.
"""

import argparse
import copy
import itertools
import json
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

Json = dict[str, Any]
Array = NDArray[Any]
Shape = tuple[Array, Array, Array]  # positions, normals and indices
Options = argparse.Namespace

FLOAT, UINT, USHORT = 5126, 5125, 5123


class Glb:
    """A glTF document with its one binary buffer, new or read from a .glb."""

    def __init__(self, source: Path | None = None) -> None:
        self.doc: Json = {"asset": {"version": "2.0"}}
        self.blob = bytearray()
        if source:
            data = source.read_bytes()
            length = struct.unpack_from("<I", data, 12)[0]
            self.doc, self.blob = json.loads(data[20 : 20 + length]), bytearray(data[28 + length :])
        self.roots: list[int] = self.doc["scenes"][0]["nodes"] if source else []

    def add(self, kind: str, item: Json) -> int:
        self.doc.setdefault(kind, []).append(item)
        return len(self.doc[kind]) - 1

    def accessor(self, data: ArrayLike, component: int, kind: str) -> int:
        values = np.ascontiguousarray(data, {FLOAT: "f4", UINT: "u4", USHORT: "u2"}[component])
        view = {"buffer": 0, "byteOffset": len(self.blob), "byteLength": values.nbytes}
        self.blob += values.tobytes()
        item: Json = {"bufferView": self.add("bufferViews", view), "componentType": component}
        item |= {"count": len(values), "type": kind}
        if kind == "VEC3":
            item |= {"min": values.min(0).tolist(), "max": values.max(0).tolist()}
        return self.add("accessors", item)

    def mesh(self, shape: Shape, color: list[float], roughness: float = 0.7) -> int:
        positions, normals, indices = shape
        pbr = {"baseColorFactor": color, "metallicFactor": 0.0, "roughnessFactor": roughness}
        material = {"pbrMetallicRoughness": pbr, "alphaMode": "BLEND" if color[3] < 1 else "OPAQUE"}
        attributes = {
            "POSITION": self.accessor(positions, FLOAT, "VEC3"),
            "NORMAL": self.accessor(normals, FLOAT, "VEC3"),
        }
        primitive: Json = {"attributes": attributes, "indices": self.accessor(indices, UINT, "SCALAR")}
        return self.add("meshes", {"primitives": [primitive | {"material": self.add("materials", material)}]})

    def place(self, **node: Any) -> None:
        self.roots.append(self.add("nodes", {k: np.asarray(v).tolist() for k, v in node.items()}))

    def light(self, light: Json, **pose: Any) -> None:
        used = self.doc.setdefault("extensionsUsed", [])
        if "KHR_lights_punctual" not in used:
            used.append("KHR_lights_punctual")
        extension = self.doc.setdefault("extensions", {}).setdefault("KHR_lights_punctual", {"lights": []})
        extension["lights"].append(light)
        self.place(extensions={"KHR_lights_punctual": {"light": len(extension["lights"]) - 1}}, **pose)

    def moon(self) -> None:
        self.light({"type": "directional", "intensity": 1.0, "color": [0.7, 0.8, 1.0]}, rotation=aim(35, -50))

    def lamps(self, rng: Generator, positions: Iterable[Array], reach: float, bounded: bool = True) -> None:
        for position in positions:
            lamp = {"type": "point", "intensity": reach**2 / 8, "color": rng.uniform(0.2, 1.0, 3).tolist()}
            self.light(lamp | {"range": reach} if bounded else lamp, translation=position)

    def camera(self, position: ArrayLike, yaw: float, pitch: float) -> None:
        lens = {"type": "perspective", "perspective": {"yfov": 0.9, "znear": 0.1, "zfar": 1000.0}}
        self.place(camera=self.add("cameras", lens), translation=position, rotation=aim(yaw, pitch))

    def save(self, path: Path) -> None:
        self.doc |= {"scene": 0, "scenes": [{"nodes": self.roots}], "buffers": [{"byteLength": len(self.blob)}]}
        text = json.dumps(self.doc, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        header = struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(self.blob))
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.blob), b"BIN\0")
        path.write_bytes(header + chunks + self.blob)


def aim(yaw: float, pitch: float) -> list[float]:
    """The quaternion that turns -Z by `yaw` about Y after `pitch` about X, in degrees."""
    y, p = np.radians([yaw, pitch]) / 2
    return [np.cos(y) * np.sin(p), np.sin(y) * np.cos(p), -np.sin(y) * np.sin(p), np.cos(y) * np.cos(p)]


def plane(half: float) -> Shape:
    corners = [[-half, 0, half], [half, 0, half], [half, 0, -half], [-half, 0, -half]]
    return np.array(corners, float), np.tile([0, 1, 0], (4, 1)), np.array([0, 1, 2, 0, 2, 3])


def column(sides: int) -> Shape:
    """An upright prism, 1 m wide and high, with a lid."""
    angles = np.arange(sides) * 2 * np.pi / sides
    ring = np.stack([np.cos(angles), np.zeros(sides), -np.sin(angles)], 1)
    up = np.array([0, 1, 0])
    this, after = np.arange(sides), (np.arange(sides) + 1) % sides
    walls = np.stack([this, after, after + sides, this, after + sides, this + sides], 1)
    lid = np.stack([np.zeros(sides - 2, int), this[1:-1], this[2:]], 1) + 2 * sides
    positions = np.vstack([ring / 2, ring / 2 + up, ring / 2 + up])
    return positions, np.vstack([ring, ring, np.tile(up, (sides, 1))]), np.append(walls, lid)


def scatter(rng: Generator, count: int, half: float, height: float) -> Array:
    return np.stack([rng.uniform(-half, half, count), np.full(count, height), rng.uniform(-half, half, count)], 1)


def yard(rng: Generator, half: float, count: int) -> Glb:
    glb = Glb()
    glb.place(mesh=glb.mesh(plane(half), [0.6, 0.55, 0.45, 1]))
    kinds = [glb.mesh(column(sides), [*rng.uniform(0.3, 0.8, 3), 1]) for sides in (6, 10, 16)]
    for position in scatter(rng, count, half, 0):
        glb.place(mesh=rng.choice(kinds), translation=position, scale=rng.uniform([0.4, 0.5, 0.4], [1, 3, 1]))
    return glb


def lights(rng: Generator, options: Options) -> Glb:
    glb = yard(rng, 40, 400)
    glb.lamps(rng, scatter(rng, int(512 * options.scale), 40, 1.5), reach=5.0)
    glb.camera([0, 14, 40], 0, -32)
    return glb


def props(rng: Generator, options: Options) -> Glb:
    glb = yard(rng, 150 * options.scale**0.5, int(20_000 * options.scale))
    glb.moon()
    glb.camera([0, 9, 0], 20, -18)
    return glb


def water(rng: Generator, options: Options) -> Glb:
    glb = yard(rng, 40, 150)
    glb.place(mesh=glb.mesh(plane(200), [0.02, 0.16, 0.2, 0.7], roughness=0.25), translation=[0, 0.6, 0])
    glb.moon()
    glb.lamps(rng, scatter(rng, int(64 * options.scale), 35, 2.5), reach=12.0)
    glb.camera([0, 6, 38], 0, -18)
    return glb


def caterpillar(joints: int = 24, rings: int = 33, sides: int = 10) -> Glb:
    """A skinned body, 1 m long, that wriggles along a chain of joints."""
    glb = Glb()
    along, around = (axis.ravel() for axis in np.mgrid[0 : 1 : rings * 1j, 0:sides])
    normals = np.stack([0 * along, np.cos(around * 2 * np.pi / sides), np.sin(around * 2 * np.pi / sides)], 1)
    girth = np.sqrt(np.sin(along * np.pi)) * (0.1 + 0.015 * np.cos(along * 16 * np.pi))
    positions = normals * girth[:, None] + np.outer(along, [1, 0, 0]) + [0, 0.12, 0]
    this = np.arange((rings - 1) * sides)
    after = this - this % sides + (this + 1) % sides
    indices = np.stack([this, after, after + sides, this, after + sides, this + sides], 1).ravel()
    mesh = glb.mesh((positions, normals, indices), [0.4, 0.6, 0.15, 1])

    first = np.minimum(along * (joints - 1) // 1, joints - 2)
    share = along * (joints - 1) - first
    attributes = glb.doc["meshes"][mesh]["primitives"][0]["attributes"]
    attributes["JOINTS_0"] = glb.accessor(np.outer(first, [1, 1, 0, 0]) + [0, 1, 0, 0], USHORT, "VEC4")
    attributes["WEIGHTS_0"] = glb.accessor(np.outer(share, [-1, 1, 0, 0]) + [1, 0, 0, 0], FLOAT, "VEC4")
    binds = np.tile(np.eye(4).ravel(), (joints, 1))
    binds[:, 12] = -np.linspace(0, 1, joints)
    skin = {"joints": list(range(joints)), "inverseBindMatrices": glb.accessor(binds, FLOAT, "MAT4")}

    times = np.linspace(0, 1, 17)
    keys = glb.accessor(times, FLOAT, "SCALAR")
    samplers, channels = [], []
    for joint in range(joints):
        children = {"children": [joint + 1]} if joint + 1 < joints else {}
        glb.add("nodes", {"translation": [min(joint, 1) / (joints - 1), 0, 0], **children})
        turns = [aim(10 * np.sin(2 * np.pi * (time + 1.5 * joint / joints)), 0) for time in times]
        samplers.append({"input": keys, "output": glb.accessor(turns, FLOAT, "VEC4")})
        channels.append({"sampler": joint, "target": {"node": joint, "path": "rotation"}})
    glb.add("animations", {"samplers": samplers, "channels": channels})
    glb.roots.append(0)
    glb.place(mesh=mesh, skin=glb.add("skins", skin))
    return glb


def crowd(rng: Generator, options: Options) -> Glb:
    """Copies of one character, each with its own skeleton, all playing its last clip out of step."""
    glb = Glb(options.character) if options.character else caterpillar()
    nodes, skins, clip = glb.doc.pop("nodes"), glb.doc.pop("skins"), glb.doc.pop("animations")[-1]
    roots, glb.roots = glb.roots, []
    bounds = glb.doc["accessors"][glb.doc["meshes"][0]["primitives"][0]["attributes"]["POSITION"]]
    size = 2.0 / np.max(np.subtract(bounds["max"], bounds["min"]))
    keys = [glb.doc["accessors"][sampler["input"]] for sampler in clip["samplers"]]
    channels: list[Json] = []
    samplers: list[Json] = []
    for number, position in enumerate(scatter(rng, int(400 * options.scale), 20 * options.scale**0.5, 0)):
        first_node, first_skin = len(glb.doc.get("nodes", [])), len(glb.doc.get("skins", []))
        for index, node in enumerate(copy.deepcopy(nodes)):
            node["name"] = f"{number}.{index}"
            if "children" in node:
                node["children"] = [child + first_node for child in node["children"]]
            if "skin" in node:
                node["skin"] += first_skin
            glb.add("nodes", node)
        for skin in skins:
            joints = [joint + first_node for joint in skin["joints"]]
            glb.add("skins", {"joints": joints, "inverseBindMatrices": skin["inverseBindMatrices"]})
        pace, retimed = rng.uniform(0.7, 1.0), {}
        for channel in clip["channels"]:
            sampler = clip["samplers"][channel["sampler"]]
            if sampler["input"] not in retimed:
                retimed[sampler["input"]] = retime(glb, keys[channel["sampler"]], pace)
            target = channel["target"] | {"node": channel["target"]["node"] + first_node}
            channels.append({"sampler": len(samplers), "target": target})
            samplers.append(sampler | {"input": retimed[sampler["input"]]})
        glb.place(
            name=f"character {number}",
            children=[root + first_node for root in roots],
            translation=position,
            rotation=aim(rng.uniform(0, 360), 0),
            scale=[size] * 3,
        )
    glb.add("animations", {"channels": channels, "samplers": samplers})
    glb.place(mesh=glb.mesh(plane(100), [0.6, 0.55, 0.45, 1]))
    glb.moon()
    glb.lamps(rng, scatter(rng, 8, 15, 3), reach=12.0)
    glb.camera([0, 12, 28], 0, -30)
    return glb


def retime(glb: Glb, keys: Json, pace: float) -> int:
    start = glb.doc["bufferViews"][keys["bufferView"]].get("byteOffset", 0) + keys.get("byteOffset", 0)
    times = np.frombuffer(bytes(glb.blob[start : start + 4 * keys["count"]]), np.float32) * np.float32(pace)
    index = glb.accessor(times, FLOAT, "SCALAR")
    glb.doc["accessors"][index] |= {"min": [float(times[0])], "max": [float(times[-1])]}
    return index


def world_boxes(doc: Json, index: int, parent: Array) -> Iterator[Array]:
    """Yields the eight world-space corners of every primitive's box at or below a node."""
    node = doc["nodes"][index]
    *axis, w = node.get("rotation", [0, 0, 0, 1])
    cross = np.cross(np.eye(3), axis)
    local = np.eye(4)
    local[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", [1, 1, 1])
    local[:3, 3] = node.get("translation", [0, 0, 0])
    world = parent @ (np.reshape(node["matrix"], (4, 4)).T if "matrix" in node else local)
    for primitive in doc["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
        box = doc["accessors"][primitive["attributes"]["POSITION"]]
        corners = np.array(list(itertools.product(*zip(box["min"], box["max"], strict=True), [1])))
        yield (corners @ world.T)[:, :3]
    for child in node.get("children", []):
        yield from world_boxes(doc, child, world)


def block(low: ArrayLike, high: ArrayLike) -> Shape:
    """A box with flat faces."""
    ends = np.array([low, high], float)
    positions, normals = [], []
    for axis, end in itertools.product(range(3), range(2)):
        ring = [(0, 0), (1, 0), (1, 1), (0, 1)][:: 2 * end - 1]
        positions += [ends[np.roll([end, *corner], axis), range(3)] for corner in ring]
        normals += [np.eye(3)[axis] * (2 * end - 1)] * 4
    return np.array(positions), np.array(normals), (np.arange(6)[:, None] * 4 + [0, 1, 2, 0, 2, 3]).ravel()


def joined(shapes: list[Shape]) -> Shape:
    positions, normals, indices = zip(*shapes, strict=True)
    firsts = np.cumsum([0, *map(len, positions[:-1])])
    return np.vstack(positions), np.vstack(normals), np.hstack([i + n for i, n in zip(indices, firsts, strict=True)])


def house(rng: Generator, width: float, depth: float, floors: int) -> Iterator[Shape]:
    """Floors that are open between their piers, with a railing and a stair on each."""
    for floor in range(floors):
        y = 3.5 * floor
        yield block([-0.4, y + 3.2, -0.4], [width + 0.7, y + 3.5, depth + 0.7])
        yield block([0, y, 0], [0.3, y + 3.2, depth + 0.3])
        for x, z in itertools.product(np.linspace(0.3, width - 0.9, 4), [0, depth]):
            yield block([x, y, z], [x + rng.uniform(0.4, 1.2), y + 3.2, z + 0.3])
        for step in range(8):
            yield block([0.5 + 0.4 * step, y, 1], [0.9 + 0.4 * step, y + 0.2 * step + 0.2, 2.5])
        positions, normals, indices = column(10)
        for z in np.arange(0.6, depth, 0.5):
            yield positions * [0.12, 1, 0.12] + [width, y, z], normals, indices
        yield block([width - 0.1, y + 1, 0.3], [width + 0.1, y + 1.1, depth])


def town(rng: Generator) -> Glb:
    glb = Glb()
    glb.place(mesh=glb.mesh(plane(40), [0.6, 0.55, 0.45, 1], roughness=1))
    for x, z in itertools.product(range(-37, 30, 15), repeat=2):
        shape = joined(list(house(rng, rng.uniform(6, 11), rng.uniform(6, 11), int(rng.integers(1, 5)))))
        glb.place(mesh=glb.mesh(shape, [*rng.uniform(0.4, 0.8, 3), 1], roughness=1), translation=[x, 0, z])
    return glb


def level(rng: Generator, options: Options, lamps: int = 48, bounded: bool = True) -> Glb:
    """A map under a moon, with lamps all through its bounding box."""
    glb = Glb(options.level) if options.level else town(rng)
    matte = glb.add("materials", {"pbrMetallicRoughness": {"baseColorFactor": [0.6, 0.6, 0.6, 1], "metallicFactor": 0}})
    for mesh in glb.doc["meshes"]:
        for primitive in mesh["primitives"]:
            primitive.setdefault("material", matte)
    corners = np.vstack([box for root in glb.roots for box in world_boxes(glb.doc, root, np.eye(4))])
    low, high = corners.min(0), corners.max(0)
    size, middle = high - low, (low + high) / 2
    glb.moon()
    positions = middle + size * rng.uniform(-0.4, 0.4, (int(lamps * options.scale), 3))
    glb.lamps(rng, positions, float(size.max() / 6), bounded)
    glb.camera(middle + size * [0.1, 0.45, 0.3], 20, -35)
    return glb


def bake(rng: Generator, options: Options) -> Glb:
    """The level with lights that have no range, which is all that Cycles can bake."""
    return level(rng, options, lamps=16, bounded=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the count of what each scene stresses")
    parser.add_argument("--character", type=Path, help="a skinned, animated .glb")
    parser.add_argument("--level", type=Path, help="a .glb of a map")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for scene in (lights, props, water, crowd, level, bake):
        scene(np.random.default_rng(options.seed), options).save(options.out / f"{scene.__name__}.glb")
