"""The recogniser that rapidocr ships, opened with onnxruntime. No code of rapidocr runs, so nothing downloads."""

from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tablesift.core.errors import Status, UnreadableError

FILE = "models/PP-OCRv6_rec_small.onnx"
_MISSING = "it needs OCR, whose model is missing: install tablesift again"
_FEWEST_CHANNELS = 96
_FEWEST_WEIGHTS = 18_000
_LARGEST_WEIGHT = 63
"""Seven bits, since with eight the sums overflow on processors that have AVX2 but not VNNI."""


@cache
def session() -> Any:
    try:
        import onnxruntime
    except ImportError as error:
        raise UnreadableError(Status.NO_TEXT_LAYER, f"it needs OCR, but onnxruntime cannot start: {error}") from None
    package = find_spec("rapidocr")
    if not package or not package.origin or not (path := Path(package.origin).parent / FILE).is_file():
        raise UnreadableError(Status.NO_TEXT_LAYER, _MISSING)
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every width
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(_quantised(path.read_bytes()), options, providers=["CPUExecutionProvider"])


@cache
def alphabet() -> list[str]:
    """The character of each of the model's outputs. The first stands for none."""
    return ["", *session().get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


@cache
def _messages() -> Any:
    """ONNX's protobuf classes without the rest of its package, whose number types take half a second to load."""
    package = find_spec("onnx")
    spec = package and PathFinder.find_spec("onnx.onnx_ml_pb2", package.submodule_search_locations)
    if not spec or not spec.loader:
        raise UnreadableError(Status.NO_TEXT_LAYER, _MISSING)
    spec.loader.exec_module(module := module_from_spec(spec))
    return module


def _quantised(original: bytes) -> bytes:
    """The model with its large products, which include the convolutions of one pixel, taken in 8-bit integers.

    It reads as well as before, in three fifths of the time. It also takes lines of any height.
    """
    model = _messages().ModelProto.FromString(original)
    graph = model.graph
    stored = {tensor.name: tensor for tensor in graph.initializer}
    aliases = {node.output[0]: node.input[0] for node in graph.node if node.op_type == "Identity"}
    nodes = []
    for node in graph.node:
        if node.op_type == "AveragePool":
            nodes += _pooling_any_height(node.input[0], node.output[0])
            continue
        name = aliases.get(node.input[1], node.input[1]) if node.op_type in ("Conv", "MatMul") else ""
        shape = tuple(stored[name].dims) if name in stored else (0, 0)
        if shape[2:] not in ((), (1, 1)) or min(shape[:2]) < _FEWEST_CHANNELS or np.prod(shape) < _FEWEST_WEIGHTS:
            nodes.append(node)
            continue
        is_convolution, source, target = node.op_type == "Conv", node.input[0], node.output[0]
        weights = np.frombuffer(stored[name].raw_data, "<f4").reshape(shape[:2])
        weights = weights.T if is_convolution else weights
        steps = np.abs(weights).max(axis=0) / _LARGEST_WEIGHT + np.float32(1e-12)
        factors = {f"{target}.weights": np.rint(weights / steps).astype(np.int8), f"{target}.steps": steps}
        stored |= {name: _tensor(name, array) for name, array in factors.items()}
        given, taken = (f"{target}.given", f"{target}.taken") if is_convolution else (source, target)
        product = _node("DynamicQuantizeMatMul", [given, *factors], taken, "com.microsoft")
        channels_last = _node("Transpose", [source], given, perm=[0, 2, 3, 1])
        channels_first = _node("Transpose", [taken], target, perm=[0, 3, 1, 2])
        nodes += [channels_last, product, channels_first] if is_convolution else [product]
    graph.input[0].type.tensor_type.shape.dim[2].dim_param = "height"
    used = {name for node in nodes for name in node.input}
    tensors = [tensor for name, tensor in stored.items() if name in used]
    quick = _messages().ModelProto(
        graph={"name": graph.name, "node": nodes, "input": graph.input, "output": graph.output, "initializer": tensors},
        opset_import=[*model.opset_import, {"domain": "com.microsoft", "version": 1}],
        ir_version=model.ir_version,
        metadata_props=model.metadata_props,
    )
    return bytes(quick.SerializeToString())


def _pooling_any_height(source: str, target: str) -> list[Any]:
    """The model's one pooling averages all three of its rows, and two columns."""
    return [
        _node("ReduceMean", [source], f"{target}.row", axes=[2]),
        _node("AveragePool", [f"{target}.row"], target, kernel_shape=[1, 2], strides=[1, 2]),
    ]


def _node(operator: str, sources: list[str], target: str, domain: str = "", **settings: list[int]) -> Any:
    attributes = [{"name": name, "type": "INTS", "ints": values} for name, values in settings.items()]
    return _messages().NodeProto(op_type=operator, input=sources, output=[target], domain=domain, attribute=attributes)


def _tensor(name: str, array: NDArray[Any]) -> Any:
    tensor = _messages().TensorProto
    kind = tensor.INT8 if array.dtype == np.int8 else tensor.FLOAT
    return tensor(name=name, data_type=kind, dims=array.shape, raw_data=array.tobytes())
