# The inspector: its bridge, and its page in Chromium. Some builds of Node.js bring their own npm.
PACKAGES_FOR_TESTS += chromium nodejs $(if $(shell command -v npm),,npm) python3-serial
NODE_PACKAGES := tests/inspector/node_modules/.package-lock.json

.PHONY: node-packages page-tests
$(NODE_PACKAGES): tests/inspector/package-lock.json
	cd tests/inspector && npm ci --ignore-scripts --no-audit --no-fund

node-packages:
	test -f $(NODE_PACKAGES) || { echo "Missing npm packages. Install them with: make deps"; exit 1; }
