# The web edition. The Makefile includes this.

.PHONY: site test-site

site:
	@$(PACKAGES) install build site
	@$(MAKE) $(PARALLEL) $(PROGRAM)
	@rm -rf $(BUILD)/site
	@$(PROGRAM) run lua/tools/site.lua $(BUILD)/site

test-site: site
	@$(PACKAGES) install test browser
	@$(BUSTED) tests/site/build_spec.lua
	@node tests/site/pages.js $(BUILD)/site
