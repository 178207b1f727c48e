# Builds and checks each target of a tag, and publishes them as a GitHub release. docs/installing.md describes it.
name: Release
on:
  push:
    tags: ['v*']
permissions: {}
concurrency: release-${{ github.ref }}
defaults:
  run:
    shell: bash
jobs:
  build:
    strategy:
      matrix:
        include:
          - {runner: ubuntu-24.04, target: x86_64-unknown-linux-gnu}
          - {runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu}
          - {runner: macos-15-intel, target: x86_64-apple-darwin}
          - {runner: macos-15, target: aarch64-apple-darwin}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 90
    permissions:
      contents: read
    env:
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
          # The check clones this checkout.
          fetch-depth: 0
      - name: Compare the tag with the crate's version
        run: |
          version=$(cargo metadata --format-version 1 --no-deps | jq --raw-output '.packages[0].version')
          if [ "$GITHUB_REF_NAME" != "v$version" ]; then
            echo "The tag must be v$version." >&2
            exit 1
          fi
      - run: packaging/build --target "$TARGET" dist
      - run: packaging/check dist
      - run: packaging/check dist git crate
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error
  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          path: built
      - name: Merge the targets and their sums
        run: |
          mkdir dist
          mv built/*/netopsy* dist
          sort -k 2 built/*/SHA256SUMS >dist/SHA256SUMS
          cd dist
          sha256sum --check --strict SHA256SUMS
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          options=(--verify-tag --title "netopsy ${GITHUB_REF_NAME#v}")
          options+=(--notes "See [the changes]($GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME/CHANGELOG.md).")
          if [[ $GITHUB_REF_NAME == *-* ]]; then options+=(--prerelease); fi
          gh release create "$GITHUB_REF_NAME" "${options[@]}" dist/*
