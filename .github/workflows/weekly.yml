# GitHub disables a scheduled workflow after 60 days without activity in the repository.
# In a file of its own, the schedule does not take the deployment with it.
name: Weekly

on:
  schedule:
    - cron: "17 5 * * 1" # Mondays: browsers and package indexes change while the book does not

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml
