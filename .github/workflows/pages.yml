# Publishes the browser build. In the repository's settings, Pages must take its source from GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: PATH=$PATH:$CONDA/bin scripts/web build
      - name: Add the lessons and models of hosted/
        run: if [ -d hosted ]; then cp -R hosted/. build-web/site; fi
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build-web/site

  deploy:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
