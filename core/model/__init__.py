"""The learning problem: a loss, a kernel, a bias space and C, each checked."""
