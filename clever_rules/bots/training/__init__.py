"""Learns a network for any ruleset by self-play."""

from .runs import TrainingProgress, checkpoint_path, train

__all__ = ["TrainingProgress", "checkpoint_path", "train"]
