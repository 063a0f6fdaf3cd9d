"""Wrong answers that students give in `leakage`, each with its hint."""

import matplotlib.pyplot as plt
import numpy as np
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneGroupOut,
    cross_val_predict,
    cross_val_score,
)
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from embank.grader import equivalent_mutant, mistake, wrong_answer

_AVERAGED = (
    "You averaged one R² for each fold, so each fold was measured against its own mean. "
    "Collect all the predictions first. How many times should R² then be computed?"
)
_SWAPPED_R2 = (
    "Your R² compares the errors with the spread of the predictions. Which argument comes first?"
)
_TRAINING_SCORE = (
    "This is the score on the training rows. Which rows show what the model does with new data?"
)
_ONE_SPLIT = "Some rows are never tested. What happens to each fold in turn in cross-validation?"
_FOLD_ORDER = (
    "Your predictions are joined fold by fold, and the labels are in the order of the rows. Does "
    "each prediction meet its own label?"
)
_LAST_FOLD = "You return the R² of the last fold alone. What becomes of the other predictions?"
_STEPS_ADDED = (
    "The rows are changed on their way to the model, as by a scaler of your own. Can you remove "
    "the leak just by choosing what the model is given?"
)
_OUT_OF_STEP = (
    "The training rows have other rows' labels. Did you sort, pick or repeat `y` in the same way "
    "as the features?"
)
_FOLDS = KFold(5, shuffle=True, random_state=0)


def _out_of_fold(model, X, y, cv=_FOLDS, groups=None):
    return r2_score(y, cross_val_predict(model, X, y, cv=cv, groups=groups))


def _each_fold(model, X, y, folds):
    for train, test in folds:
        yield y[test], model.fit(X[train], y[train]).predict(X[test])


def _in_fold_order(y, outcomes):
    return r2_score(y, np.concatenate([y_hat for _, y_hat in outcomes]))


def _last_fold(outcomes):
    return r2_score(*list(outcomes)[-1])


def _wrong(exercise, part, **slips):
    for name, (value, hint) in slips.items():
        wrong_answer(exercise, name, value, part=part, hint=hint)


# The specimen trap

_wrong(
    "sibling_odds",
    "alone",
    counts_itself=(
        "f^m",
        "You know already that this crop is a test crop. How many are left to place?",
    ),
    all_in_training=(
        "(1 - f)^(m - 1)",
        "That puts all the other crops in the training set. Where must they be?",
    ),
    complement=(
        "1 - f^(m - 1)",
        "That is the chance that the specimen is seen in training. Which event was asked for?",
    ),
)
_wrong(
    "sibling_odds",
    "mse",
    one_variance=(
        "p v",
        "That would be the error of guessing the mean. The guess here is itself random: what "
        "is the variance of a difference?",
    ),
    known_specimens=(
        "2 (1 - p) v",
        "Does the model err on the specimens that it knows, or on the others?",
    ),
)
_wrong(
    "sibling_odds",
    "r2",
    never_negative=(
        "1 - p",
        "At p = 1 this says that a stranger's label is as good a guess as the mean. Is it?",
    ),
)


def _pairs(fold_of_row, folds):
    return [
        (np.flatnonzero(fold_of_row != fold), np.flatnonzero(fold_of_row == fold)) for fold in folds
    ]


def _numbered(groups):
    return np.unique(groups, return_inverse=True)[1]


@mistake(
    "group_folds",
    by_symptom=True,
    hint="Your folds cut through a group, whose rows may lie anywhere in the array. Are you "
    "dealing out rows, or groups?",
)
def group_folds_group_split(groups, k):
    return _pairs(np.arange(len(groups)) * k // len(groups), range(k))


@mistake(
    "group_folds",
    by_symptom=True,
    hint="The number of folds does not follow k. When there are more groups than folds, what must "
    "some folds hold?",
)
def group_folds_wrong_number_of_folds(groups, k):
    return _pairs(groups, np.unique(groups))


@mistake(
    "group_folds",
    by_symptom=True,
    hint="Some rows are never tested. What becomes of the groups left over when their number does "
    "not divide by k?",
)
def group_folds_rows_left_untested(groups, k):
    return _pairs(_numbered(groups) // (len(set(groups)) // k), range(k))


@mistake(
    "group_folds",
    by_symptom=True,
    hint="One fold gets no group. Try your rule on seven groups and five folds. Does it rely on "
    "rounding up, or on the labels' values?",
)
def group_folds_empty_fold(groups, k):
    return _pairs(_numbered(groups) // int(np.ceil(len(set(groups)) / k)), range(k))


@mistake(
    "group_folds",
    by_symptom=True,
    hint="Your folds are sound, but each pair is the wrong way round. Which side comes first?",
)
def group_folds_pair_swapped(groups, k):
    return [pair[::-1] for pair in _pairs(_numbered(groups) % k, range(k))]


@mistake(
    "group_folds",
    by_symptom=True,
    hint="The training indices still include test rows. Did you remove row indices, or group "
    "labels, or nothing?",
)
def group_folds_trains_on_everything(groups, k):
    return [(np.arange(len(groups)), test) for _, test in _pairs(_numbered(groups) % k, range(k))]


def _your_score(reference, cv):
    return _out_of_fold(
        Ridge(alpha=1), reference.your_X, reference.your_y, cv, reference.your_specimens
    )


def _your_mean_of_folds(reference):
    X, y, groups = reference.your_X, reference.your_y, reference.your_specimens
    return cross_val_score(Ridge(alpha=1), X, y, groups=groups, cv=LeaveOneGroupOut()).mean()


def _your_unshuffled_score(reference):
    return _out_of_fold(Ridge(alpha=1), reference.your_X, reference.your_y, KFold(5))


def _your_slip(split, score):
    """What `score(X, y, folds)` gives on the student's crops, if it is clearly not the key."""

    def value(reference):
        X, y, groups = reference.your_X, reference.your_y, reference.your_specimens
        folds = _FOLDS.split(X) if split == "shuffled" else LeaveOneGroupOut().split(X, y, groups)
        wrong = score(X, y, list(folds))
        return wrong if abs(wrong - reference.specimen_trap[split]) > 0.01 else None

    return value


def _scaled_score(X, y, folds):
    return _out_of_fold(make_pipeline(StandardScaler(), Ridge(alpha=1)), X, y, folds)


def _swapped_score(X, y, folds):
    return r2_score(cross_val_predict(Ridge(alpha=1), X, y, cv=folds), y)


def _training_score(X, y, folds):
    return Ridge(alpha=1).fit(X, y).score(X, y)


def _fold_order_score(X, y, folds):
    return _in_fold_order(y, _each_fold(Ridge(alpha=1), X, y, folds))


_wrong(
    "specimen_trap",
    "shuffled",
    not_shuffled=(
        _your_unshuffled_score,
        "These folds were not shuffled, and the rows are sorted by specimen. What does KFold "
        "do by default?",
    ),
    training_score=(_your_slip("shuffled", _training_score), _TRAINING_SCORE),
    in_fold_order=(_your_slip("shuffled", _fold_order_score), _FOLD_ORDER),
)
_wrong(
    "specimen_trap",
    "grouped",
    mean_of_folds=(_your_mean_of_folds, _AVERAGED),
    r2_arguments_swapped=(_your_slip("grouped", _swapped_score), _SWAPPED_R2),
    standardised=(
        _your_slip("grouped", _scaled_score),
        "This is the score with standardised features. Which features were asked for?",
    ),
    three_folds=(
        lambda reference: _your_score(reference, GroupKFold(3)),
        "This holds out two specimens at a time. How many folds were asked for?",
    ),
)


def _collapse(series, style="o", diagonal=True, legend=True):
    for (x, y), name in zip(series, ["shuffled", "grouped"], strict=True):
        plt.plot(x, y, style, label=name)
    if diagonal:
        plt.axline((0, 0), slope=1)
    if legend:
        plt.legend()
    plt.xlabel("Measured")
    plt.ylabel("Predicted")


@mistake(
    "plot_collapse",
    by_symptom=True,
    hint="Your predictions run along the horizontal axis. Which argument of a plotting call is "
    "horizontal?",
)
def plot_collapse_swapped(y, shuffled, grouped):
    _collapse([(shuffled, y), (grouped, y)])


@mistake(
    "plot_collapse",
    by_symptom=True,
    hint="A line joins the crops as if they were a sequence. How do you draw separate points?",
)
def plot_collapse_joined_by_lines(y, shuffled, grouped):
    _collapse([(y, shuffled), (y, grouped)], style="-")


@mistake(
    "plot_collapse",
    by_symptom=True,
    hint="The eye needs something to compare the points with. Where would they lie if every "
    "prediction were exact?",
)
def plot_collapse_no_diagonal(y, shuffled, grouped):
    _collapse([(y, shuffled), (y, grouped)], diagonal=False)


@mistake(
    "plot_collapse",
    by_symptom=True,
    hint="One panel needs two styles and a legend, and two panels need a title each. Which is "
    "missing?",
)
def plot_collapse_splits_unnamed(y, shuffled, grouped):
    _collapse([(y, shuffled), (y, grouped)], legend=False)


@mistake(
    "plot_collapse",
    by_symptom=True,
    hint="Your plot says that the grouped split is the flattering one. Which name goes with "
    "which argument?",
)
def plot_collapse_names_exchanged(y, shuffled, grouped):
    _collapse([(y, grouped), (y, shuffled)])


@mistake(
    "repair_group",
    by_symptom=True,
    hint="The folds still cut through specimens. Shuffling or more folds will not help. Does your "
    "splitter read the specimen labels?",
)
def repair_group_specimen_on_both_sides(model, X, y, specimens):
    return _out_of_fold(model, X, y)


@mistake("repair_group", by_symptom=True, hint=_AVERAGED)
def repair_group_mean_of_folds(model, X, y, specimens):
    return cross_val_score(model, X, y, groups=specimens, cv=GroupKFold(3), scoring="r2").mean()


@mistake("repair_group", by_symptom=True, hint=_SWAPPED_R2)
def repair_group_r2_arguments_swapped(model, X, y, specimens):
    return r2_score(cross_val_predict(model, X, y, groups=specimens, cv=GroupKFold(3)), y)


@mistake("repair_group", by_symptom=True, hint=_ONE_SPLIT)
def repair_group_rows_left_untested(model, X, y, specimens):
    train, test = next(GroupKFold(3).split(X, y, specimens))
    return r2_score(y[test], model.fit(X[train], y[train]).predict(X[test]))


@mistake("repair_group", by_symptom=True, hint=_TRAINING_SCORE)
def repair_group_no_held_out_rows(model, X, y, specimens):
    return r2_score(y, model.fit(X, y).predict(X))


@mistake("repair_group", by_symptom=True, hint=_FOLD_ORDER)
def repair_group_in_fold_order(model, X, y, specimens):
    return _in_fold_order(y, _each_fold(model, X, y, GroupKFold(3).split(X, y, specimens)))


@mistake("repair_group", by_symptom=True, hint=_LAST_FOLD)
def repair_group_last_fold_only(model, X, y, specimens):
    return _last_fold(_each_fold(model, X, y, GroupKFold(3).split(X, y, specimens)))


@mistake("repair_group", by_symptom=True, hint=_STEPS_ADDED)
def repair_group_steps_added(model, X, y, specimens):
    return _out_of_fold(make_pipeline(StandardScaler(), model), X, y, GroupKFold(3), specimens)


@mistake("repair_group", by_symptom=True, hint=_OUT_OF_STEP)
def repair_group_labels_out_of_step(model, X, y, specimens):
    order = np.argsort(specimens)
    return _out_of_fold(model, X[order], y, GroupKFold(3), specimens[order])


_AXES = ["the crop", "the image", "the specimen", "the session", "the microscope", "the material"]
_STUDIES = {
    "wafers": (
        3,
        "Do any images of a held-out wafer reach training?",
        "All ten wafers were imaged in one sitting.",
    ),
    "tiles": (1, "", "Every micrograph gives tiles to both sides."),
    "partner": (
        5,
        "Where were the test images recorded, and on what?",
        "Both laboratories image the same steel.",
    ),
    "sites": (
        2,
        "Does any part of a held-out image reach training?",
        "Every foil gives images to both sides.",
    ),
    "fridays": (
        4,
        "What happens every morning, and what goes into the microscope?",
        "Every day uses the same microscope and the same alloy.",
    ),
}
for _study, (_right, _too_low, _too_high) in _STUDIES.items():
    for _axis, _what in enumerate(_AXES, start=1):
        if _axis < _right:
            _hint = f"More than {_what} is new here. {_too_low}"
        else:
            _hint = f"{_too_high} Is {_what} of a test row really new to the model?"
        if _axis != _right:
            wrong_answer(
                "axes_of_new", f"{_study}_axis_{_axis}", str(_axis), part=_study, hint=_hint
            )


# Duplicates

_wrong(
    "overlap_by_hand",
    "shared",
    fresh_share=(
        lambda r: r.your_stride / r.your_size,
        "That is the share of pixels that the next crop does not have. What about the rest?",
    ),
    percent=(
        lambda r: 100 * (1 - r.your_stride / r.your_size),
        "That is a percentage. What is it as a fraction?",
    ),
)
_wrong(
    "overlap_by_hand",
    "width",
    no_overlap=(
        lambda r: r.your_block * r.your_size,
        "That lays the crops edge to edge. How many new columns does each further crop add?",
    ),
    one_stride_more=(
        lambda r: r.your_block * r.your_stride + r.your_size,
        "One stride too many. How many steps lead from the first crop to the last?",
    ),
    strides_only=(
        lambda r: r.your_block * r.your_stride,
        "This counts only strides. How far does the last crop reach beyond its start?",
    ),
)
_wrong(
    "overlap_by_hand",
    "dropped",
    one_side=(
        lambda r: r.your_size // r.your_stride - 1,
        "That guards one end of the block. How many ends has it?",
    ),
    one_side_touching=(
        lambda r: r.your_size // r.your_stride,
        "That guards one end of the block, and drops a crop that only touches it. How many ends "
        "has the block?",
    ),
    touching_counted=(
        lambda r: 2 * r.your_size // r.your_stride,
        "The outermost crop that you drop starts a whole width away. Does it share a pixel?",
    ),
)


@mistake(
    "guard_band",
    hint="You also drop crops that only touch a test crop. What is the last column of a crop?",
)
def guard_band_touching_dropped(starts, size, test):
    return np.flatnonzero(np.abs(starts[:, None] - starts[test]).min(axis=1) > size)


@mistake(
    "guard_band",
    hint="You keep crops that share a single column with a test crop. How far apart must two "
    "starts be?",
)
def guard_band_one_column_shared(starts, size, test):
    return np.flatnonzero(np.abs(starts[:, None] - starts[test]).min(axis=1) >= size - 1)


@mistake(
    "guard_band",
    hint="You drop only crops that start inside a test crop. Can one that starts earlier reach "
    "into it?",
)
def guard_band_one_side(starts, size, test):
    offset = starts[:, None] - starts[test]
    return np.flatnonzero(~((offset >= 0) & (offset < size)).any(axis=1))


@mistake(
    "guard_band",
    hint="You treat the test crops as one block. What about a crop that lies clear between two of "
    "them?",
)
def guard_band_one_block(starts, size, test):
    return np.flatnonzero(
        (starts <= starts[test].min() - size) | (starts >= starts[test].max() + size)
    )


@mistake(
    "guard_band",
    hint="You remove only the test crops themselves. Which others hold some of their pixels?",
)
def guard_band_no_guard(starts, size, test):
    return np.setdiff1d(np.arange(len(starts)), test)


@mistake(
    "guard_band",
    hint="You compare the starts with the numbers in `test`. Are those image columns, or indices?",
)
def guard_band_indices_as_starts(starts, size, test):
    return np.flatnonzero(np.abs(starts[:, None] - test).min(axis=1) >= size)


@mistake(
    "guard_band",
    hint="You keep a crop as soon as it is clear of one test crop. Of how many must it be clear?",
)
def guard_band_clear_of_one(starts, size, test):
    return np.flatnonzero(np.abs(starts[:, None] - starts[test]).max(axis=1) >= size)


@mistake(
    "guard_band",
    hint="You return the crops that do share a pixel with a test crop. Which may be trained on?",
)
def guard_band_overlapping_returned(starts, size, test):
    return np.flatnonzero(np.abs(starts[:, None] - starts[test]).min(axis=1) < size)


@mistake("guard_band", hint="You return the guard band itself. Which crops are left for training?")
def guard_band_band_returned(starts, size, test):
    return np.setdiff1d(np.flatnonzero(np.abs(starts[:, None] - starts[test]).min(1) < size), test)


@mistake(
    "guard_band",
    hint="Your band is half a crop wide. Do two crops whose starts are that far apart share "
    "pixels?",
)
def guard_band_half_width(starts, size, test):
    return np.flatnonzero(np.abs(starts[:, None] - starts[test]).min(axis=1) > size / 2)


@mistake(
    "guard_band", hint="You return the starts of the right crops. What does the docstring ask for?"
)
def guard_band_starts_returned(starts, size, test):
    return starts[np.abs(starts[:, None] - starts[test]).min(axis=1) >= size]


def _distances(X_train, X_test, order=2):
    return np.linalg.norm(X_test[:, None] - X_train, ord=order, axis=2)


@mistake("nearest_train_distance", hint="These are squared distances. Which last step is missing?")
def nearest_train_distance_squared(X_train, X_test):
    return _distances(X_train, X_test).min(axis=1) ** 2


@mistake(
    "nearest_train_distance",
    hint="You give one distance for each training row. Over which axis should the minimum run?",
)
def nearest_train_distance_wrong_axis(X_train, X_test):
    return _distances(X_train, X_test).min(axis=0)


@mistake(
    "nearest_train_distance",
    hint="You add up absolute differences. How does the Euclidean distance combine them?",
)
def nearest_train_distance_manhattan(X_train, X_test):
    return _distances(X_train, X_test, order=1).min(axis=1)


@mistake(
    "nearest_train_distance",
    hint="You average over the training rows, which would hide a single copy. Which one matters?",
)
def nearest_train_distance_mean(X_train, X_test):
    return _distances(X_train, X_test).mean(axis=1)


@mistake(
    "nearest_train_distance", hint="You return which training row is nearest. How far away is it?"
)
def nearest_train_distance_index(X_train, X_test):
    return _distances(X_train, X_test).argmin(axis=1)


@mistake(
    "nearest_train_distance",
    hint="You skip distances of zero, as if a row had met itself. What does a zero between the "
    "two sets reveal?",
)
def nearest_train_distance_copies_skipped(X_train, X_test):
    distances = _distances(X_train, X_test)
    return np.where(distances > 0, distances, np.inf).min(axis=1)


@mistake(
    "nearest_train_distance",
    hint="You return the smallest distance of all. How many values should there be?",
)
def nearest_train_distance_overall(X_train, X_test):
    return _distances(X_train, X_test).min()


@mistake(
    "nearest_train_distance",
    hint="You take one norm over all the training rows together. Along which axis does a single "
    "distance run?",
)
def nearest_train_distance_norm_of_all(X_train, X_test):
    return np.linalg.norm(_distances(X_train, X_test), axis=1)


@mistake(
    "nearest_train_distance",
    hint="You add the squares over the training rows, not over the features. Along which axis "
    "does a single distance run?",
)
def nearest_train_distance_norm_down_columns(X_train, X_test):
    return np.linalg.norm(X_test[:, None] - X_train, axis=1).min(axis=1)


@mistake(
    "nearest_train_distance",
    hint="You return the distance to the farthest training row. Which one would betray a copy?",
)
def nearest_train_distance_farthest(X_train, X_test):
    return _distances(X_train, X_test).max(axis=1)


@mistake(
    "nearest_train_distance",
    hint="You average the squared differences over the features. What does the Euclidean "
    "distance do with them?",
)
def nearest_train_distance_mean_of_squares(X_train, X_test):
    return _distances(X_train, X_test).min(axis=1) / np.sqrt(X_train.shape[1])


def _mirrored(crops, y):
    return np.concatenate([crops, crops[:, :, ::-1]]).reshape(2 * len(y), -1), np.tile(y, 2)


def _mirror_folds(model, crops, y):
    for train, test in _FOLDS.split(crops):
        model.fit(*_mirrored(crops[train], y[train]))
        yield y[test], model.predict(crops[test].reshape(len(test), -1))


@mistake(
    "repair_duplicate",
    by_symptom=True,
    hint="A crop and its copy still get separated. Which should come first, the split or the "
    "mirroring?",
)
def repair_duplicate_copy_on_both_sides(model, crops, y):
    return _out_of_fold(model, *_mirrored(crops, y))


@mistake(
    "repair_duplicate",
    by_symptom=True,
    hint="The leak is gone, but so is the augmentation. On which side of the split do copies do "
    "no harm?",
)
def repair_duplicate_augmentation_dropped(model, crops, y):
    return _out_of_fold(model, crops.reshape(len(y), -1), y)


@mistake("repair_duplicate", by_symptom=True, hint=_AVERAGED)
def repair_duplicate_mean_of_folds(model, crops, y):
    return np.mean([r2_score(*fold) for fold in _mirror_folds(model, crops, y)])


@mistake("repair_duplicate", by_symptom=True, hint=_ONE_SPLIT)
def repair_duplicate_rows_left_untested(model, crops, y):
    return r2_score(*next(_mirror_folds(model, crops, y)))


@mistake(
    "repair_duplicate",
    by_symptom=True,
    hint="The leak is gone, but the mirror images count in your score. Which rows will the model "
    "meet in use?",
)
def repair_duplicate_mirrors_scored(model, crops, y):
    X, labels = _mirrored(crops, y)
    return _out_of_fold(model, X, labels, GroupKFold(3), np.tile(np.arange(len(y)), 2))


@mistake("repair_duplicate", by_symptom=True, hint=_FOLD_ORDER)
def repair_duplicate_in_fold_order(model, crops, y):
    return _in_fold_order(y, _mirror_folds(model, crops, y))


@mistake("repair_duplicate", by_symptom=True, hint=_LAST_FOLD)
def repair_duplicate_last_fold_only(model, crops, y):
    return _last_fold(_mirror_folds(model, crops, y))


@mistake("repair_duplicate", by_symptom=True, hint=_SWAPPED_R2)
def repair_duplicate_r2_arguments_swapped(model, crops, y):
    labels, y_hat = map(np.concatenate, zip(*_mirror_folds(model, crops, y), strict=True))
    return r2_score(y_hat, labels)


@mistake("repair_duplicate", by_symptom=True, hint=_OUT_OF_STEP)
def repair_duplicate_labels_out_of_step(model, crops, y):
    X, sources = _mirrored(crops, np.arange(len(y)))
    return _out_of_fold(model, X, np.repeat(y, 2), GroupKFold(3), sources)


@mistake(
    "repair_duplicate",
    by_symptom=True,
    hint="The model gets rows that are neither the crops nor their mirror images. Did you flip "
    "the other way, or add a step such as a scaler?",
)
def repair_duplicate_steps_added(model, crops, y):
    return _in_fold_order(y, _mirror_folds(model, crops[:, ::-1], y))


@mistake("repair_duplicate", by_symptom=True, hint=_TRAINING_SCORE)
def repair_duplicate_no_held_out_rows(model, crops, y):
    return model.fit(*_mirrored(crops, y)).score(crops.reshape(len(y), -1), y)


equivalent_mutant("repair_duplicate", "-1 -> -2", why="numpy infers any negative length.")

# Time


@mistake(
    "chronological_split",
    by_symptom=True,
    hint="You take the last rows of the array. Are those the last in time?",
)
def chronological_split_rows_as_they_come(times, n_test, gap):
    rows = np.arange(len(times))
    return rows[: -n_test - gap], rows[-n_test:]


@mistake(
    "chronological_split",
    by_symptom=True,
    hint="Your training set runs right up to the test set. Which rows belong to neither?",
)
def chronological_split_gap_ignored(times, n_test, gap):
    order = np.argsort(times)
    return order[:-n_test], order[-n_test:]


@mistake(
    "chronological_split",
    by_symptom=True,
    hint="Your training set comes out empty. If you slice with [:-gap], what does that give for a "
    "gap of 0?",
)
def chronological_split_empty_without_gap(times, n_test, gap):
    order = np.argsort(times)
    return order[:-n_test][:-gap], order[-n_test:]


@mistake(
    "chronological_split",
    by_symptom=True,
    hint="Your gap eats into the test set. Which side should pay for it?",
)
def chronological_split_gap_taken_from_test(times, n_test, gap):
    order = np.argsort(times)
    return order[:-n_test], order[len(times) - n_test + gap :]


@mistake(
    "chronological_split",
    by_symptom=True,
    hint="You subtract the gap from a time. What does `gap` count?",
)
def chronological_split_gap_in_seconds(times, n_test, gap):
    test = np.argsort(times)[-n_test:]
    return np.flatnonzero(times < times[test].min() - gap), test


@mistake(
    "chronological_split",
    by_symptom=True,
    hint="You return the two sets the wrong way round. Which comes first?",
)
def chronological_split_pair_swapped(times, n_test, gap):
    order = np.argsort(times)
    return order[-n_test:], order[: -n_test - gap]


@mistake(
    "chronological_split",
    by_symptom=True,
    hint="You return ranks in time, not positions in the array. What does a single argsort give?",
)
def chronological_split_ranks_for_indices(times, n_test, gap):
    ranks = np.argsort(np.argsort(times))
    return ranks[: -n_test - gap], ranks[-n_test:]


@mistake(
    "chronological_split",
    hint="You return the times themselves. Which function gives the positions that would sort "
    "them?",
)
def chronological_split_times_returned(times, n_test, gap):
    ordered = np.sort(times)
    return ordered[: -n_test - gap], ordered[-n_test:]


@mistake(
    "chronological_split",
    by_symptom=True,
    hint="You test on the start of the series. At which end does a sort put the latest times?",
)
def chronological_split_earliest_tested(times, n_test, gap):
    order = np.argsort(-times)
    return order[: -n_test - gap], order[-n_test:]


@mistake(
    "chronological_split",
    by_symptom=True,
    hint="Your gap is one row too long or too short. Does a slice include its end?",
)
def chronological_split_gap_off_by_one(times, n_test, gap):
    order = np.argsort(times)
    return order[: -n_test - gap - 1], order[-n_test:]


def _forecast_mse(model, X, y, train, test):
    return np.mean((model.fit(X[train], y[train]).predict(X[test]) - y[test]) ** 2)


@mistake(
    "repair_temporal",
    by_symptom=True,
    hint="The model still sees the future. Are the rows in the order of their times?",
)
def repair_temporal_future(model, X, y, times, n_test, delay):
    return np.sqrt(_forecast_mse(model, X, y, slice(-n_test), slice(-n_test, None)))


@mistake(
    "repair_temporal",
    by_symptom=True,
    hint="The order is right, but the latest training frames would have no labels yet. From which "
    "test frame must the delay be counted?",
)
def repair_temporal_no_delay(model, X, y, times, n_test, delay):
    order = np.argsort(times)
    return np.sqrt(_forecast_mse(model, X, y, order[:-n_test], order[-n_test:]))


@mistake(
    "repair_temporal",
    by_symptom=True,
    hint="You leave out more frames than the delay demands. Does `delay` count frames, or seconds?",
)
def repair_temporal_frames_wasted(model, X, y, times, n_test, delay):
    order = np.argsort(times)
    return np.sqrt(_forecast_mse(model, X, y, order[: -n_test - int(delay)], order[-n_test:]))


@mistake(
    "repair_temporal",
    by_symptom=True,
    hint="You are one frame short. Is a frame that is exactly `delay` seconds older allowed?",
)
def repair_temporal_boundary_frame_lost(model, X, y, times, n_test, delay):
    test = np.argsort(times)[-n_test:]
    return np.sqrt(_forecast_mse(model, X, y, times < times[test].min() - delay, test))


@mistake(
    "repair_temporal",
    by_symptom=True,
    hint="You return the mean squared error. What does the R of RMSE stand for?",
)
def repair_temporal_root_missing(model, X, y, times, n_test, delay):
    test = np.argsort(times)[-n_test:]
    return _forecast_mse(model, X, y, times <= times[test].min() - delay, test)


@mistake(
    "repair_temporal",
    by_symptom=True,
    hint="That is the mean absolute error. Does the root come before the mean, or after it?",
)
def repair_temporal_root_before_mean(model, X, y, times, n_test, delay):
    test = np.argsort(times)[-n_test:]
    train = times <= times[test].min() - delay
    return np.mean(np.abs(model.fit(X[train], y[train]).predict(X[test]) - y[test]))


@mistake("repair_temporal", by_symptom=True, hint=_OUT_OF_STEP)
def repair_temporal_labels_out_of_step(model, X, y, times, n_test, delay):
    X, times = X[np.argsort(times)], np.sort(times)
    train = times <= times[-n_test] - delay
    return np.sqrt(_forecast_mse(model, X, y, train, slice(-n_test, None)))


@mistake(
    "repair_temporal",
    by_symptom=True,
    hint="You test on other frames than the claim names. Is the test set exactly the last "
    "`n_test` in time, with the delay before it?",
)
def repair_temporal_other_frames_tested(model, X, y, times, n_test, delay):
    test = np.argsort(times)[-n_test + 1 :]
    return np.sqrt(_forecast_mse(model, X, y, times <= times[test].min() - delay, test))


@mistake(
    "repair_temporal",
    by_symptom=True,
    hint="Refitting as labels arrive is honest, but it is another study. From which frame does "
    "the docstring count the delay?",
)
def repair_temporal_refitted_for_each_frame(model, X, y, times, n_test, delay):
    test = np.argsort(times)[-n_test:]
    errors = [_forecast_mse(model, X, y, times <= times[row] - delay, [row]) for row in test]
    return np.sqrt(np.mean(errors))


@mistake("repair_temporal", by_symptom=True, hint=_STEPS_ADDED)
def repair_temporal_steps_added(model, X, y, times, n_test, delay):
    test = np.argsort(times)[-n_test:]
    scaled = make_pipeline(StandardScaler(), model)
    return np.sqrt(_forecast_mse(scaled, X, y, times <= times[test].min() - delay, test))


# Preprocessing


def _steps():
    return StandardScaler(), SelectKBest(f_regression, k=20), Ridge(alpha=1)


def _by_group(steps, X, y, groups):
    return _out_of_fold(make_pipeline(*steps), X, y, LeaveOneGroupOut(), groups)


@mistake(
    "honest_score",
    hint="Your features are chosen once, with the labels of the test groups too. Where must the "
    "choice be made?",
)
def honest_score_selection_before_split(X, y, groups):
    scaler, selector, model = _steps()
    return _by_group([scaler, model], selector.fit_transform(X, y), y, groups)


@mistake(
    "honest_score",
    hint="Your scaler is fitted once, on all the rows. Does it learn anything from the data?",
)
def honest_score_scaling_before_split(X, y, groups):
    scaler, selector, model = _steps()
    return _by_group([selector, model], scaler.fit_transform(X), y, groups)


@mistake(
    "honest_score",
    hint="Both the scaling and the selection are done before the split. Which rows may they learn "
    "from?",
)
def honest_score_both_before_split(X, y, groups):
    scaler, selector, model = _steps()
    return _by_group([model], selector.fit_transform(scaler.fit_transform(X), y), y, groups)


@mistake("honest_score", hint=_AVERAGED)
def honest_score_mean_of_folds(X, y, groups):
    return cross_val_score(
        make_pipeline(*_steps()), X, y, groups=groups, cv=LeaveOneGroupOut()
    ).mean()


@mistake(
    "honest_score",
    hint="Your features reach the ridge regression unscaled. Which of the three steps is missing?",
)
def honest_score_not_standardised(X, y, groups):
    return _by_group(_steps()[1:], X, y, groups)


@mistake(
    "honest_score",
    hint="Your folds are runs of rows. A whole number for `cv` ignores the groups: which splitter "
    "reads them?",
)
def honest_score_groups_ignored(X, y, groups):
    return _out_of_fold(make_pipeline(*_steps()), X, y, len(set(groups)))


@mistake("honest_score", hint=_SWAPPED_R2)
def honest_score_r2_arguments_swapped(X, y, groups):
    return r2_score(
        cross_val_predict(make_pipeline(*_steps()), X, y, groups=groups, cv=LeaveOneGroupOut()), y
    )


@mistake(
    "honest_score",
    hint="You scale each test group with its own mean and spread. Whose statistics did the model "
    "learn with?",
)
def honest_score_test_scaled_by_itself(X, y, groups):
    scaler, selector, model = _steps()
    y_hat = np.empty(len(y))
    for train, test in LeaveOneGroupOut().split(X, y, groups):
        fitted = make_pipeline(selector, model).fit(scaler.fit_transform(X[train]), y[train])
        y_hat[test] = fitted.predict(scaler.fit_transform(X[test]))
    return r2_score(y, y_hat)


@mistake(
    "honest_score",
    hint="Your selector ranks the features by its default test, which is meant for classes. "
    "Which function was asked for?",
)
def honest_score_default_test(X, y, groups):
    scaler, _, model = _steps()
    return _by_group([scaler, SelectKBest(k=20), model], X, y, groups)


@mistake(
    "honest_score", hint="Your selector keeps its default of ten features. How many were asked for?"
)
def honest_score_ten_features(X, y, groups):
    scaler, _, model = _steps()
    return _by_group([scaler, SelectKBest(f_regression), model], X, y, groups)


@mistake(
    "honest_score",
    hint="You keep the 20 weakest features. At which end does a sort put the largest F, and at "
    "which the smallest p-value?",
)
def honest_score_worst_features(X, y, groups):
    scaler, _, model = _steps()
    weakest = SelectKBest(lambda X, y: -f_regression(X, y)[0], k=20)
    return _by_group([scaler, weakest, model], X, y, groups)


@mistake(
    "honest_score",
    hint="Every feature reaches the ridge regression. Which of the three steps is missing?",
)
def honest_score_no_selection(X, y, groups):
    return _by_group(_steps()[::2], X, y, groups)


@mistake("honest_score", hint=_FOLD_ORDER)
def honest_score_in_fold_order(X, y, groups):
    folds = LeaveOneGroupOut().split(X, y, groups)
    return _in_fold_order(y, _each_fold(make_pipeline(*_steps()), X, y, folds))


@mistake(
    "repair_preprocessing",
    by_symptom=True,
    hint="The features are still chosen with the help of the test labels. How often must the "
    "selector be fitted?",
)
def repair_preprocessing_selection_before_split(scaler, selector, model, X, y):
    return _out_of_fold(model, selector.fit_transform(scaler.fit_transform(X), y), y)


@mistake(
    "repair_preprocessing",
    by_symptom=True,
    hint="The large leak is gone, but the means and spreads still come from every row. Which "
    "steps learn from data?",
)
def repair_preprocessing_scaling_before_split(scaler, selector, model, X, y):
    return _out_of_fold(make_pipeline(selector, model), scaler.fit_transform(X), y)


@mistake(
    "repair_preprocessing",
    by_symptom=True,
    hint="A step is fitted afresh on the test fold. How does `transform` differ from "
    "`fit_transform`?",
)
def repair_preprocessing_refitted_on_test(scaler, selector, model, X, y):
    y_hat = np.empty(len(y))
    for train, test in _FOLDS.split(X):
        model.fit(selector.fit_transform(scaler.fit_transform(X[train]), y[train]), y[train])
        y_hat[test] = model.predict(selector.transform(scaler.fit_transform(X[test])))
    return r2_score(y, y_hat)


@mistake(
    "repair_preprocessing",
    by_symptom=True,
    hint="A step has been dropped, or replaced by one of your own. Where can the given one be "
    "used without leaking?",
)
def repair_preprocessing_step_left_out(scaler, selector, model, X, y):
    return _out_of_fold(make_pipeline(selector, model), X, y)


@mistake("repair_preprocessing", by_symptom=True, hint=_AVERAGED)
def repair_preprocessing_mean_of_folds(scaler, selector, model, X, y):
    return cross_val_score(
        make_pipeline(scaler, selector, model), X, y, cv=_FOLDS, scoring="r2"
    ).mean()


@mistake(
    "repair_preprocessing",
    by_symptom=True,
    hint="The scaler is fitted, but some rows reach the model unscaled. Do the training fold and "
    "the test fold both pass through its `transform`?",
)
def repair_preprocessing_rows_not_scaled(scaler, selector, model, X, y):
    y_hat = np.empty(len(y))
    for train, test in _FOLDS.split(X):
        model.fit(selector.fit_transform(scaler.fit_transform(X[train]), y[train]), y[train])
        y_hat[test] = model.predict(selector.transform(X[test]))
    return r2_score(y, y_hat)


@mistake("repair_preprocessing", by_symptom=True, hint=_FOLD_ORDER)
def repair_preprocessing_in_fold_order(scaler, selector, model, X, y):
    return _in_fold_order(
        y, _each_fold(make_pipeline(scaler, selector, model), X, y, _FOLDS.split(X))
    )


@mistake("repair_preprocessing", by_symptom=True, hint=_LAST_FOLD)
def repair_preprocessing_last_fold_only(scaler, selector, model, X, y):
    return _last_fold(_each_fold(make_pipeline(scaler, selector, model), X, y, _FOLDS.split(X)))


@mistake("repair_preprocessing", by_symptom=True, hint=_SWAPPED_R2)
def repair_preprocessing_r2_arguments_swapped(scaler, selector, model, X, y):
    return r2_score(cross_val_predict(make_pipeline(scaler, selector, model), X, y), y)


@mistake("repair_preprocessing", by_symptom=True, hint=_ONE_SPLIT)
def repair_preprocessing_rows_left_untested(scaler, selector, model, X, y):
    return r2_score(
        *next(_each_fold(make_pipeline(scaler, selector, model), X, y, _FOLDS.split(X)))
    )


@mistake("repair_preprocessing", by_symptom=True, hint=_TRAINING_SCORE)
def repair_preprocessing_no_held_out_rows(scaler, selector, model, X, y):
    return make_pipeline(scaler, selector, model).fit(X, y).score(X, y)


# The target


def _without(X, names, dropped):
    return X[:, [name not in dropped.split() for name in names]]


def _known(X, names):
    return _without(X, names, "cost_per_mah rock_salt_depth")


@mistake(
    "repair_target",
    by_symptom=True,
    hint="No split cures this leak, and the columns must be found by name. Which of them could "
    "you fill in for a cathode that has never been cycled?",
)
def repair_target_by_products_kept(model, X, y, names):
    return _out_of_fold(model, X, y, KFold(10))


@mistake(
    "repair_target",
    by_symptom=True,
    hint="A by-product still reaches the model. Go through the table by name: when is each column "
    "measured, and what is it computed from?",
)
def repair_target_one_by_product_kept(model, X, y, names):
    return _out_of_fold(model, _without(X, names, "cost_per_mah"), y)


@mistake(
    "repair_target",
    by_symptom=True,
    hint="You also drop a column that is known in time. Does resembling the label make a feature "
    "a leak?",
)
def repair_target_honest_column_dropped(model, X, y, names):
    return _out_of_fold(model, _without(X, names, "cost_per_mah rock_salt_depth rated_capacity"), y)


@mistake("repair_target", by_symptom=True, hint=_AVERAGED)
def repair_target_mean_of_folds(model, X, y, names):
    return cross_val_score(model, _known(X, names), y, cv=_FOLDS, scoring="r2").mean()


@mistake(
    "repair_target",
    by_symptom=True,
    hint="You drop a column that is known in time, and keep a by-product. When is each column "
    "measured? If your list is right, does deleting one column move the others?",
)
def repair_target_wrong_column_dropped(model, X, y, names):
    for name in ("rock_salt_depth", "cost_per_mah"):
        X = np.delete(X, names.index(name), axis=1)
    return _out_of_fold(model, X, y)


@mistake("repair_target", by_symptom=True, hint=_STEPS_ADDED)
def repair_target_steps_added(model, X, y, names):
    return _out_of_fold(make_pipeline(StandardScaler(), model), _known(X, names), y)


@mistake("repair_target", by_symptom=True, hint=_FOLD_ORDER)
def repair_target_in_fold_order(model, X, y, names):
    return _in_fold_order(y, _each_fold(model, _known(X, names), y, _FOLDS.split(X)))


@mistake("repair_target", by_symptom=True, hint=_LAST_FOLD)
def repair_target_last_fold_only(model, X, y, names):
    return _last_fold(_each_fold(model, _known(X, names), y, _FOLDS.split(X)))


@mistake("repair_target", by_symptom=True, hint=_SWAPPED_R2)
def repair_target_r2_arguments_swapped(model, X, y, names):
    return r2_score(cross_val_predict(model, _known(X, names), y), y)


@mistake("repair_target", by_symptom=True, hint=_ONE_SPLIT)
def repair_target_rows_left_untested(model, X, y, names):
    return r2_score(*next(_each_fold(model, _known(X, names), y, _FOLDS.split(X))))


# Spot the leak. A label that is in the key gets a question, for those who left it out.
# Any other label gets the reason why it is wrong.

_LINE_MISSED = (
    "A line to blame is missing. For each leak that you found, which line does the table of kinds "
    "tell you to blame?"
)
_FIX_MISSED = (
    "A leak would survive your changes. Picture the study with them made: what does the test "
    "still offer that use will not?"
)
_NOT_SOUND = (
    "This study is not sound. What does its model have in the test that it will not have in use?"
)


def _case(case, *, lines, fixes, **kinds):
    unsound = {"none": _NOT_SOUND} if _LINE_MISSED in lines else {}
    parts = {
        "kinds": kinds,
        "lines": dict(zip("1234", lines, strict=True)),
        "fixes": dict(zip("abcd", fixes, strict=True)),
    }
    for part, hints in parts.items():
        for label, hint in (hints | unsound).items():
            # Naming a label that was left out would give it away.
            is_named = part != "kinds" and hint not in (_LINE_MISSED, _FIX_MISSED, _NOT_SOUND)
            opening = {"lines": f"Line {label}: ", "fixes": f"Fix ({label}): "}.get(part)
            hint = opening + hint if is_named else hint
            wrong_answer(f"case_{case}", f"{part}_{label}", label, part=part, hint=hint)


_NO_FORECAST = "The claim is not about later times, so the order of the recordings does not matter."
_IN_PIPELINE = "Steps in a pipeline are fitted afresh in each fold, on its training rows alone."
_ROW_BY_ROW = "This treats each row on its own, so no row learns anything about another."
_SAME_EITHER_WAY = (
    "That step treats each row on its own. It gives the same numbers wherever it stands."
)
_MAKES_A_LEAK = "That step would then learn from the test rows: this change makes a leak."

_case(
    "steel",
    group="How many different toughness values are there? Has the model already met that of a "
    "test image?",
    duplicate="No two sites overlap, so no pixel is on both sides. What else can two images share?",
    temporal=_NO_FORECAST,
    preprocessing="The test features are standardised, but the means and spreads come from the "
    "training set, as they should.",
    target="The features come from images taken before the toughness test. A new specimen will "
    "have them too.",
    lines=[
        _ROW_BY_ROW,
        _LINE_MISSED,
        "Applying the training set's statistics to every row is the right way to standardise.",
        "The fit sees only the training set, and the test set is used once.",
    ],
    fixes=[
        "Then every test image is certain to have 32 siblings in training.",
        "Every one of those splits has the same flaw, and so has their average.",
        _FIX_MISSED,
        "The scaling was sound. This would put the test set on a scale that the model did not "
        "learn.",
    ],
)
_case(
    "valence",
    group="Each powder gives one row, so none can be on both sides.",
    duplicate="Each spectrum comes from a different powder, and nothing is copied.",
    temporal=_NO_FORECAST,
    preprocessing="Which lines read `y`? Which rows' labels do they read?",
    target="The channels are measured without the titration, and a new powder will have them all. "
    "Is it a feature that is at fault, or a choice?",
    lines=[
        _ROW_BY_ROW,
        _LINE_MISSED,
        "The powders are unrelated, so shuffled folds suit the claim.",
        _IN_PIPELINE,
    ],
    fixes=[
        _FIX_MISSED,
        _SAME_EITHER_WAY,
        "The label of the powder left out would still have helped to choose the channels.",
        "Five channels would still be chosen with every label in view.",
    ],
)
_case(
    "solder",
    group="Each joint comes from its own board, and gives one row.",
    duplicate="A joint's two images feed the same row, so they never lie on different sides.",
    temporal="That kind is about the order of the rows across the split, and these joints are "
    "independent. Does a single row hold something that it should not?",
    preprocessing="The depth is chosen within the 150 training joints, so the test joints play no "
    "part.",
    target="You are handed a newly made joint. Can you fill in its whole row of features?",
    lines=[
        _LINE_MISSED,
        "A logarithm changes each label on its own.",
        "The joints are independent, so a random split suits the claim.",
        "Tuning within the training set and testing once is the right procedure.",
    ],
    fixes=[
        "That selects the test set by its labels, and leaves every feature as it was.",
        "However it is scaled, can it be measured on a new joint?",
        "That would spend the test set on tuning: this change makes a leak.",
        _FIX_MISSED,
    ],
)
_case(
    "oxygen",
    group="The folds are made from whole specimens. Shuffling changes only which specimens share "
    "a fold.",
    duplicate="The spots are separate, and all the spectra of a specimen stay together anyway.",
    temporal=_NO_FORECAST,
    preprocessing="Look at the axis of the mean, and at where the window comes from. Does any "
    "step outside the pipeline learn from other rows?",
    target="The features are the spectrum itself, which a new specimen will have.",
    lines=[
        "The window comes from a table, not from these data.",
        "With axis=1, each spectrum is scaled by its own mean and spread.",
        "GroupKFold shuffles whole specimens, and never divides one.",
        _IN_PIPELINE,
    ],
    fixes=[
        _SAME_EITHER_WAY,
        _SAME_EITHER_WAY,
        "Shuffled or not, these folds keep each specimen whole.",
        _MAKES_A_LEAK,
    ],
)
_case(
    "dopants",
    group="The claim is about this same film, so the film may be on both sides. May the same part "
    "of it?",
    duplicate="Compare the width of a crop with the step from one corner to the next. What do "
    "neighbours share?",
    temporal="There is one image, and no claim about later times.",
    preprocessing="Each crop is divided by its own median, and the PCA is inside the pipeline.",
    target="`atoms` is used only for the labels. The features are the image's own pixels.",
    lines=[
        _LINE_MISSED,
        _ROW_BY_ROW,
        _IN_PIPELINE,
        "This only follows the folds that it is given. Where were they decided?",
    ],
    fixes=[
        "Shifted crops are never exactly equal, so this removes nothing.",
        _FIX_MISSED,
        "That helps, but crops on either side of a fold's border would still share most of "
        "their pixels.",
        _SAME_EITHER_WAY,
    ],
)
_case(
    "glass",
    group="The claim is about this same run, so its one specimen may be on both sides.",
    duplicate="Each pattern comes from a fresh spot, so no field of view is recorded twice.",
    temporal="Take the fold that tests the first hour. On which hours is its model trained?",
    preprocessing="The logarithm is a fixed rule, and the scaler is inside the pipeline.",
    target="Ring intensities come from the pattern itself, which is there when the prediction is "
    "needed.",
    lines=[
        "Sorting keeps each row with its label, and tells the model nothing.",
        _ROW_BY_ROW,
        _IN_PIPELINE,
        _LINE_MISSED,
    ],
    fixes=[
        _FIX_MISSED,
        "A gap removes the closest neighbours, but most models would still train on later hours.",
        "Then every test pattern would have training patterns just before and just after it.",
        _SAME_EITHER_WAY,
    ],
)
_case(
    "gold",
    group="The claim is about this same grid. The rows of a particle are not different "
    "measurements: what are they?",
    duplicate="There are 600 rows. How many different particles do they show, and where do a "
    "particle's rows land?",
    temporal=_NO_FORECAST,
    preprocessing="Find every step that is fitted. Which rows does each one see? It need not see "
    "the labels to count.",
    target="Every feature comes from the images alone. None is derived from the aspect ratio.",
    lines=[_ROW_BY_ROW, _LINE_MISSED, _IN_PIPELINE, _LINE_MISSED],
    fixes=[
        "More copies before the split put more copies on both sides.",
        _FIX_MISSED,
        _MAKES_A_LEAK,
        _FIX_MISSED,
    ],
)
_case(
    "lamellae",
    group="Each lamella is on both sides, but read the claim again. Will the model ever meet a "
    "new lamella?",
    duplicate="The spots share no pixel, and the copies are made after the split, from training "
    "crops only.",
    temporal=_NO_FORECAST,
    preprocessing="The dark level comes from the maker, and the number of epochs was fixed. "
    "Nothing is chosen with these test rows.",
    target="The label comes from EELS and the features from HAADF, which the unmeasured spots "
    "have too.",
    lines=[
        "This constant was not learnt from the data.",
        "Random spots of the same lamellae are just what the model will meet in use.",
        "Copies of training crops stay in the training set.",
        "Nothing is tuned on the test set, and it is used once.",
    ],
    fixes=[
        "That tests a stronger claim than the one that is made.",
        "Copies of the test crops would then reach training: this change makes a leak.",
        _SAME_EITHER_WAY,
        "The claim is about other places, not later times.",
    ],
)
_case(
    "annealing",
    group="What does the claim call new? Is that what the folds keep apart?",
    duplicate="The images are separate, and those of a specimen stay together.",
    temporal="The order of the sessions does not matter. Does it matter which ones the model has "
    "seen?",
    preprocessing="The only step that learns, besides the classifier, is the scaler. It is inside "
    "the pipeline.",
    target="Annealing changes the grain size, but that makes it a good feature: it can be "
    "measured without knowing the label.",
    lines=[
        "All three can be measured in a new session. They may not help there, which an honest "
        "split would show.",
        _IN_PIPELINE,
        _LINE_MISSED,
        "This only follows the folds that it is given. Where were they decided?",
    ],
    fixes=[
        "The five other specimens of its session would then always be in training.",
        "Balanced classes do not keep the detector's settings on one side.",
        _MAKES_A_LEAK,
        _FIX_MISSED,
    ],
)
_case(
    "reduction",
    group="The model is trained on the run in which it is used, so the one specimen may be on "
    "both sides.",
    duplicate="Each spectrum comes from a fresh spot, so no field of view is recorded twice.",
    temporal="In use, has the model been trained on anything recorded after the spectrum that it "
    "reads? And in the test?",
    preprocessing="The scaling uses the training set alone. A feature made by a fixed formula is "
    "not fitted: what goes into the formula?",
    target="During the run there is only the microscope. Can you compute every feature from it?",
    lines=[
        _LINE_MISSED,
        "Both come from the spectrum itself, as soon as it is recorded.",
        _LINE_MISSED,
        "The statistics come from the training set, and the test set is used once.",
    ],
    fixes=[
        _FIX_MISSED,
        "It follows the label because of physics, and it can be measured live.",
        _FIX_MISSED,
        "Random test spectra would still have later ones in training.",
    ],
)
_case(
    "strength",
    group="The folds keep each specimen whole.",
    duplicate="The crops are separate, and those of a specimen stay together.",
    temporal=_NO_FORECAST,
    preprocessing="Each of the ninety scores is honest alone. Which rows decide the winner, and "
    "which rows give its score?",
    target="The features are textures of the image. None is derived from the strength.",
    lines=[
        _ROW_BY_ROW,
        "Whole specimens are held out, as the claim demands.",
        "This only lists the candidates. Each one's selector is fitted inside the folds.",
        _LINE_MISSED,
    ],
    fixes=[
        "More candidates give luck more chances to win.",
        "The same held-out predictions would still both pick the winner and score it.",
        _FIX_MISSED,
        _MAKES_A_LEAK,
    ],
)
_case(
    "precipitates",
    group="The claim is about this same foil. Repeat recordings of one field of view have a kind "
    "of their own in the table.",
    duplicate="There are 360 different files. Do they show 360 different things?",
    temporal=_NO_FORECAST,
    preprocessing="Each image is divided by its own median, and nothing is tuned.",
    target="The network sees only the image, which a new field of view will have too.",
    lines=[
        _ROW_BY_ROW,
        "This check is too weak to find the trouble, but it moves no file. Which step does?",
        _LINE_MISSED,
        "The flips are made after the split, from training images only.",
    ],
    fixes=[
        "Flipped training images stay in the training set, where they do no harm.",
        _FIX_MISSED,
        "Noise and focus make every recording differ, so this removes nothing.",
        "Then every test field is certain to be in training twice.",
    ],
)
_case(
    "nanowire",
    group="The claim is about this wire in this run, so it may be on both sides.",
    duplicate="Neighbouring rows do share readings. Count how far that reaches, and compare it "
    "with the gap.",
    temporal="TimeSeriesSplit trains only on rows before each test block.",
    preprocessing="The scaler is inside the pipeline, and nothing is tuned.",
    target="The features are earlier readings, not the row's own label. Are they known when the "
    "forecast is made?",
    lines=[
        "Each row holds only readings from before its label, and those are known in use.",
        "The label is the reading that follows the row's three features.",
        "Every model is trained on the past, and the gap keeps shared readings off the two sides.",
        _IN_PIPELINE,
    ],
    fixes=[
        "They are known when the forecast is made, and the model has nothing else.",
        "That trains on the future: this change makes a leak.",
        "That tests a different claim from the one that is made.",
        _MAKES_A_LEAK,
    ],
)
_case(
    "iron",
    group="Each mineral gives one row, so none can be on both sides.",
    duplicate="Each row is a different mineral, and nothing is copied.",
    temporal=_NO_FORECAST,
    preprocessing="Each ratio uses one row alone, and the scaler is inside the pipeline.",
    target="Go to the microscope of the claim. Can you fill in all four columns there?",
    lines=[
        "White lines follow the iron because of physics, and come from the spectrum alone.",
        "This is the relative thickness, from each row's own spectrum.",
        _LINE_MISSED,
        "The minerals are unrelated, so shuffled folds suit the claim.",
    ],
    fixes=[
        "A close relation to the label is no fault. Where does each column come from?",
        _FIX_MISSED,
        "A Lasso keeps whatever predicts best, and cannot know what will exist in use.",
        _SAME_EITHER_WAY,
    ],
)
_case(
    "ceramics",
    group="What does the claim call new? Is that what the folds keep apart?",
    duplicate="Neither the sites nor the crops overlap, so no pixel is on both sides.",
    temporal=_NO_FORECAST,
    preprocessing="Look at every line before the split, and at its axis. Does one of them combine "
    "different rows?",
    target="Nothing in `X` is derived from the conductivity.",
    lines=[_LINE_MISSED, _ROW_BY_ROW, _LINE_MISSED, _IN_PIPELINE],
    fixes=[
        _FIX_MISSED,
        "Medians of the whole table learn from the test rows, just as means do.",
        "The five other images of its pellet would then always be in training.",
        _FIX_MISSED,
    ],
)
