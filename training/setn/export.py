"""Writing the trained modules as the ONNX graph that `models.encoder.Encoder` serves."""

import io
import warnings
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from models.encoder import GRAPH_FILE, INPUT, OUTPUTS, WORDS_FILE
from training.setn.backbone import Backbone
from training.setn.graph import Subgraph
from training.setn.layers import Batch
from training.setn.model import Setn
from training.setn.states import FrozenStates


class OneText(nn.Module):
    """The frozen layers feed both last layers, the checkpoint's and the fine-tuned one."""

    def __init__(self, backbone: Backbone, model: Setn) -> None:
        super().__init__()
        self.frozen_layers, self.last_layer = backbone.frozen_layers, backbone.last_layer
        self.pooling, self.model = backbone.pooling, model

    def forward(self, words: Tensor) -> tuple[Tensor, ...]:
        text = [Batch(self.frozen_layers(Batch(words)))]
        tuned = self.model.text_vectors(text)
        setn = self.model.embed(tuned, Subgraph.lone())
        return self.last_layer.pool(text, self.pooling), tuned, setn, self.model.logits(setn)


def export(backbone: Backbone, model: Setn, states: FrozenStates, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    backbone.tokenizer.save(folder)
    np.save(folder / WORDS_FILE, backbone.words.numpy())
    (folder / GRAPH_FILE).write_bytes(_trace(OneText(backbone, model), backbone.words[None, :3]))


def _trace(module: nn.Module, words: Tensor) -> bytes:
    """By the TorchScript exporter: the newer one takes longer than the rest of a retrain."""
    graph = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            (words.float(),),
            graph,  # type: ignore[arg-type]
            input_names=[INPUT],
            output_names=list(OUTPUTS),
            dynamic_axes={INPUT: {1: "tokens"}},
            opset_version=20,
            dynamo=False,
        )
    return graph.getvalue()
