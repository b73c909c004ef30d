"""Fixtures for the cluster that a tier's own `kubeconfig` fixture names."""

import pytest

from tests.support.cluster import Ebb, Kubectl, fresh_namespace


@pytest.fixture(scope="module")
def kubectl(kubeconfig):
    return Kubectl(kubeconfig)


@pytest.fixture(scope="module")
def ebb(kubeconfig):
    return Ebb(kubeconfig)


@pytest.fixture
def namespace(kubeconfig):
    with fresh_namespace(kubeconfig) as name:
        yield name


@pytest.fixture(scope="module")
def module_namespace(kubeconfig):
    """For modules that start several jobs at once and assert on each."""
    with fresh_namespace(kubeconfig) as name:
        yield name
