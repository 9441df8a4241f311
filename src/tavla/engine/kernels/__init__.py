"""The compiled part of the engine. `tavla.engine.layout` describes the data that it works on."""
