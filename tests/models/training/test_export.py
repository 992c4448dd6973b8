import numpy as np
import pytest
import torch

from models.network import open_network
from models.training.export import export
from models.training.recipes import Sources, recipes_with


@pytest.mark.parametrize("recipe", recipes_with(), ids=lambda recipe: recipe.name)
def test_in_integers_a_network_answers_as_in_floats(tmp_path, recipe):
    examples = recipe.examples(np.random.default_rng(1), Sources([], tmp_path), 40)
    pictures = torch.from_numpy(recipe.inputs(examples["picture"]))
    torch.manual_seed(1)
    network = recipe.network()
    with torch.no_grad():
        # Lets the batch norms settle, so that every layer has a say.
        for _ in range(20):
            network(pictures)
        export(network, pictures.numpy(), tmp_path / "network.onnx")
        floats = network(pictures)
    exported = open_network(tmp_path / "network.onnx", 1)
    channels = exported.get_inputs()[0].shape[3]
    given = np.pad(pictures[:1].numpy(), [(0, 0)] * 3 + [(0, channels - 3)], constant_values=255)
    integers = exported.run(None, {"pictures": given})
    for exact, rough in zip(floats if isinstance(floats, tuple) else [floats], integers, strict=True):
        assert np.abs(rough[0] - exact[0].numpy()).mean() < 0.2 * exact.std(0).mean()
