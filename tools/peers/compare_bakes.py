#!/usr/bin/env python3
"""Prints how far a baked page is from a Cycles reference, as JSON.

    compare_bakes.py PAGE.exr REFERENCE.exr

`error` is the mean absolute difference and `bias` the difference of the means, both over
the reference's mean. Texels on the rim of a patch are left out, because bakers place their
samples there differently. Needs numpy and OpenEXR.
"""

import json
import sys
from typing import Any

import numpy as np
import OpenEXR


def read_exr(path: str) -> Any:
    """Rows × columns × channels; a single channel is repeated as grey."""
    with OpenEXR.File(path) as file:
        channels = file.channels()
        name = next((n for n in ("RGBA", "RGB") if n in channels), next(iter(channels)))
        pixels = np.array(channels[name].pixels, np.float32)
    return pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)


def compare(page_path: str, reference_path: str) -> dict[str, float]:
    page, reference = read_exr(page_path), read_exr(reference_path)
    covered = np.pad(reference[..., 3] > 0.5, 1)
    inner = np.lib.stride_tricks.sliding_window_view(covered, (3, 3)).all((2, 3))
    ours, truth = page[inner][:, :3], reference[inner][:, :3]
    return {
        "error": round(float(np.abs(ours - truth).mean() / truth.mean()), 4),
        "bias": round(float(ours.mean() / truth.mean() - 1), 4),
        "texels": int(inner.sum()),
    }


if __name__ == "__main__":
    print(json.dumps(compare(*sys.argv[1:])))
