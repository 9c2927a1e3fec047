# Build the book, check its chapters, and publish main to GitHub Pages.
name: Publish the book

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: book-${{ github.ref }}

jobs:
  book:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    outputs:
      links-to-colab: ${{ steps.colab.outputs.is-linked }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      # For any other address, such as a domain of your own, set course_address in
      # _config.yml.
      - name: Work out the site's address
        id: address
        run: |
          host="${GITHUB_REPOSITORY_OWNER,,}.github.io"
          name="${GITHUB_REPOSITORY#*/}"
          if [ "${name,,}" = "$host" ]; then path=""; else path="/$name"; fi
          echo "COURSE_ADDRESS=https://$host$path" >> "$GITHUB_ENV"
      - run: make book
      - run: make chapters
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html
      - name: See whether the site links to Colab
        id: colab
        run: |
          link="github/$GITHUB_REPOSITORY/blob/colab-notebooks/"
          if grep --quiet --recursive --ignore-case --fixed-strings "$link" _build/html/book; then
            echo "is-linked=true" >> "$GITHUB_OUTPUT"
          fi

  publish:
    if: github.ref == 'refs/heads/main'
    needs: book
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  # Colab opens notebooks only from a repository, so a branch holds the site's downloads.
  colab:
    if: needs.book.outputs.links-to-colab == 'true'
    needs: [book, publish]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: github-pages
      - name: Replace the branch
        id: branch
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tar --extract --file artifact.tar ./_sources
          cd _sources
          git init --quiet --initial-branch colab-notebooks
          git add '*.ipynb'
          git -c user.name="$GITHUB_ACTOR" -c user.email="" commit --quiet --message "Notebooks for Colab"
          git -c credential.helper='!gh auth git-credential' \
            push --force "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" colab-notebooks
