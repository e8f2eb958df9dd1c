"""SETN: stock embeddings from text and a network (arXiv 2408.02899)."""
