"""Embeddings from returns and news, after Dolphin, Smyth and Dong (arXiv 2211.06378)."""
