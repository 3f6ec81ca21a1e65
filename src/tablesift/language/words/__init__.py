"""The words of Chinese, English and Russian as data, a module for each topic.

Unless a module says otherwise, they are patterns for folded text (see `text.fold`): lower case, half-width, and no
spaces next to Chinese.
"""
