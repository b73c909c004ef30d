# Fails a pull request whose model is worse than that of the base branch, and comments with the scores.
# Copy it to .github/workflows/. It expects the model's name or folder in model.txt, and the Git URL of Ebb in
# the repository variable EBB_REPOSITORY. It needs no cluster.
name: model gate

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with: {path: new, persist-credentials: false}
      - uses: actions/checkout@v4
        with: {path: base, persist-credentials: false, ref: "${{ github.event.pull_request.base.sha }}"}
      - uses: actions/setup-python@v5
        with: {python-version: "3.13"}
      - name: Install
        env: {EBB: "${{ vars.EBB_REPOSITORY }}"}
        run: pip install "lm-eval[hf]" "ebb-jobs[compare] @ git+$EBB"
      - name: Evaluate
        run: |
          for side in base new; do
            (cd "$side" && lm_eval --model hf --model_args "pretrained=$(cat model.txt)" --device cpu \
              --tasks arc_easy --log_samples --output_path "../scores/$side")
          done
      - name: Compare
        run: |
          ebb report scores/base scores/new -o report.html
          ebb compare scores/base scores/new --gate --tolerance 0.01 --items -o markdown > comment.md
      - name: Comment
        # Also after exit code 4. A pull request from a fork may not comment, and gets only the summary.
        if: ${{ !cancelled() && hashFiles('comment.md') != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.html_url }}
          IS_FORK: ${{ github.event.pull_request.head.repo.fork }}
        run: |
          cat comment.md >> "$GITHUB_STEP_SUMMARY"
          [ "$IS_FORK" = true ] || gh pr comment "$PULL_REQUEST" --body-file comment.md
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with: {name: report, path: report.html}
