"""The extra combat options, one a module. The GM can switch each off."""
