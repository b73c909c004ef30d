"""Building one image, with the builder that suits it."""

from ebb.images import commands, layered, pack, registry
from ebb.images.options import BuildOptions
from ebb.images.recipes import Recipe


def build(name: str, options: BuildOptions, *, push: bool) -> str:
    """Return where the image is: in the registry by digest if pushed, else on this machine."""
    recipe = options.recipe(name)
    if push:
        options.repository(recipe)  # refuse a missing registry before the work, not after
    if _uses_pack(recipe, options):
        commands.say(f"Building {recipe.name} with pack")
        return pack.build(recipe, options, push=push)
    commands.say(f"Building {recipe.name} on {recipe.base}")
    image = layered.build(recipe, options)
    if push:
        return registry.push(image, options.repository(recipe), options)
    return f"{image.directory}@{image.digest}"


def _uses_pack(recipe: Recipe, options: BuildOptions) -> bool:
    # Pods replace the other images' command, which bypasses the buildpacks' launcher, and need git.
    if recipe.name != "functions":
        return False
    if options.builder != "auto":
        return options.builder == "pack"
    if options.pack_builder:
        return True
    return options.platform == "linux/amd64" and recipe.name not in options.bases and pack.available()
