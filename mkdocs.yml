# The manual. `make docs` builds it in build/docs.
site_name: explainer
site_description: How to make and teach animated clustering lessons
site_dir: build/docs
use_directory_urls: false
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  # Material would fetch its fonts from another host.
  font: false
  icon:
    logo: material/scatter-plot
  features: [content.code.copy, navigation.footer, navigation.sections, navigation.tabs]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Use the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Use the light theme}
extra_css: [theme/manual.css]

hooks: [docs/theme/hooks.py]
exclude_docs: |
  /theme/hooks.py
  __pycache__/
watch: [content]

markdown_extensions:
  - explainer:
      course: content
  - pymdownx.highlight:
      pygments_lang_class: true
  - pymdownx.superfences
  - toc:
      permalink: true
      # These anchors are GitHub's, so one link works in the repository and on the site.
      slugify: !!python/object/apply:pymdownx.slugs.slugify {kwds: {case: lower}}

nav:
  - Home: index.md
  - Guides:
      - guides/tutorial.md
      - guides/teaching.md
      - guides/explain-your-table.md
      - guides/publish-a-course.md
      - guides/give-a-lecture.md
      - guides/set-homework.md
      - Mark labs: guides/mark-labs.md
      - guides/use-an-lms.md
      - Embed figures: guides/embed-figures.md
      - Read offline: guides/read-offline.md
      - guides/accessibility.md
  - Reference:
      - Writing:
          - reference/course.md
          - reference/lessons.md
          - reference/values.md
          - reference/maths.md
          - reference/other-tools.md
          - reference/home-page.md
          - reference/theming.md
      - Blocks:
          - reference/blocks/player.md
          - reference/blocks/compare.md
          - reference/blocks/story.md
          - reference/blocks/playground.md
          - reference/blocks/data.md
          - reference/blocks/clusters.md
          - reference/blocks/chart.md
          - reference/blocks/quiz.md
          - reference/blocks/challenge.md
          - reference/blocks/lab.md
          - reference/blocks/code.md
          - reference/blocks/timeline.md
          - reference/blocks/note.md
          - reference/blocks/details.md
          - reference/blocks/slide.md
      - Figures and scores:
          - reference/views.md
          - reference/figure-notes.md
          - reference/progress.md
      - Data and runs:
          - reference/scenarios.md
          - reference/tables.md
          - reference/distances.md
          - reference/algorithms.md
          - reference/own-algorithm.md
      - What explainer makes:
          - reference/publishing.md
          - reference/scorm.md
          - reference/exams.md
          - reference/worksheets.md
      - Running it:
          - reference/commands.md
          - reference/python.md
          - reference/trace-format.md
  - Contributing:
      - contributing/architecture.md
      - contributing/player.md
      - contributing/stored-forms.md
      - contributing/speed.md
      - contributing/performance.md
      - contributing/manual.md
