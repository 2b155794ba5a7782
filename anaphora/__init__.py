"""The science of Red Thread, as a plain library with no Django in it."""
