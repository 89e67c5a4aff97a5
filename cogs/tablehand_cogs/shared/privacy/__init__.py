"""/privacy: the policy, a copy of one's own data, and its deletion."""
