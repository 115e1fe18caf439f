"""Readers for what people type. Each gives a value or a refusal that names the cause."""
