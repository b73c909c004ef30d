"""Container images, in the manner of ko: manifests name sources, and a build pins them by digest."""
