title: Decision Trees, from One Split to a Forest
author: the cart-course authors
copyright: "2026"
logo: book/_static/logo.svg

only_build_toc_files: true
exclude_patterns: [".*", _build, "**.ipynb_checkpoints"]

execute:
  execute_notebooks: "off"  # the stored outputs are shown, unless COURSE_EXECUTE is set
  stderr_output: error
  timeout: 300

html:
  favicon: book/_static/logo.svg
  extra_footer: Text and figures under CC BY 4.0. Code under the MIT licence.

sphinx:
  extra_extensions:
    - sphinx-mathjax-offline  # maths with no request to another host
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - cart_course.site
  recursive_update: true
  config:
    course_repository: ""  # the site links to this, and it holds the graded answers
    course_address: ""  # the site's, for homework links and assignments; or COURSE_ADDRESS
    html_static_path: [book/_static]
    html_context: {default_mode: auto}
    html_css_files: [course.css]
    autodoc_member_order: bysource
    autodoc_typehints: none
    autodoc_preserve_defaults: true
    napoleon_use_param: false
    napoleon_use_rtype: false
    default_role: code
    myst_heading_anchors: 3
    nb_merge_streams: true
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    html_theme_options:
      logo: {text: Decision Trees, alt_text: Home}
      navbar_persistent: []  # or the menu does not open on phones
      back_to_top_button: false  # it floats over controls on a phone
