# The released client, which tests/test_released_client.py runs against today's server.
# The Makefile includes this. The client is built once, from this clone's own history.

RELEASED_COMMIT := b97d582e440bc1f415aa33365617bd2349b88feb
RELEASED := $(BUILD)/released

.PHONY: released-client
released-client: $(RELEASED)/bin/flr

# The release's own Makefile builds it, unoptimized because that is quickest. The variables are all
# given, so that the flags of a sanitizer's build do not reach it.
$(RELEASED)/bin/flr: | test-packages
	@git cat-file -e '$(RELEASED_COMMIT)^{commit}' 2>/dev/null || { \
		echo "error: the tests build the released client from commit $(RELEASED_COMMIT)," \
			"which is not in this folder's git history"; \
		echo "hint: in a shallow clone, run 'git fetch --unshallow'; otherwise use a full git clone"; \
		false; } >&2
	@echo "build the released client from $(RELEASED_COMMIT)"
	@rm -rf $(RELEASED) && mkdir -p $(@D) $(RELEASED)/source
	@git archive --output=$(RELEASED)/source.tar $(RELEASED_COMMIT) Makefile conf lib flr-client
	@tar -xf $(RELEASED)/source.tar -C $(RELEASED)/source
	@$(MAKE) --silent -C $(RELEASED)/source client BUILD=build JOINED=1 CXXFLAGS=-O0 WARNINGS=
	@mv $(RELEASED)/source/build/bin/flr $@
	@rm -rf $(RELEASED)/source $(RELEASED)/source.tar
