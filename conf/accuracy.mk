# Measures the stale-comment flags on the git clones that REPOSITORIES names. The Makefile includes
# this. docs/comments.md has the method and the results.

.PHONY: recall precision

ACCURACY_VENV := $(BUILD)/accuracy-venv
$(ACCURACY_VENV)/ready: conf/packages/tree-sitter.txt | accuracy-packages
	/usr/bin/python3 -m venv $(ACCURACY_VENV)
	$(ACCURACY_VENV)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

recall precision: $(addprefix $(BUILD)/bin/,flr flr-server) $(ACCURACY_VENV)/ready
	@PYTHONPATH=tests FLR_BUILD=$(abspath $(BUILD)) $(ACCURACY_VENV)/bin/python -B \
		-m accuracy.$@ $(ACCURACY_FLAGS) $(REPOSITORIES)
