import wsm5


def assert_same_bits(result, reference, names=wsm5.UPDATED):
    assert names
    for name in names:
        assert result[name].dtype == reference[name].dtype, name
        assert result[name].shape == reference[name].shape, name
        assert result[name].tobytes() == reference[name].tobytes(), name


def in_order(state, axes):
    """Views of a grid's arrays, with the axes in that order."""
    volume = ["jki".index(letter) for letter in axes]
    surface = ["ji".index(letter) for letter in axes if letter != "k"]
    return state.map(lambda a: a.transpose(volume if a.ndim == 3 else surface))
