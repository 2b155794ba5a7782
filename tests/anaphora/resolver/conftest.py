import pytest

from tests.encoders import save_tiny_encoder


@pytest.fixture(scope="session")
def encoder_folder(tmp_path_factory):
    return save_tiny_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def untrained(encoder_folder):
    from anaphora.resolver.encoder import Encoder
    from anaphora.resolver.model import Resolver

    return Resolver.untrained(Encoder(encoder_folder))
