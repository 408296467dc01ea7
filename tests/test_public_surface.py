import playground


def test_released_names_stay():
    released = (
        "Call Event InputError Recording Run Settings "
        "deliver load load_all load_settings save simulate"
    )
    assert playground.__all__ == released.split()
    assert all(hasattr(playground, name) for name in playground.__all__)
