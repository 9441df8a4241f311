"""The lessons and the rules page. They need no engine, so they work while it warms up."""

from fastapi import APIRouter, HTTPException, Request
from starlette.responses import Response

from tavla.web.dependencies import Translate
from tavla.web.lessons import ADVICE, BASICS, LESSONS
from tavla.web.lessons.diagrams import DIAGRAMS
from tavla.web.pages import render

router = APIRouter(include_in_schema=False)


@router.get("/learn")
async def course_page(request: Request) -> Response:
    return render(request, "learn/course.html", basics=BASICS, advice=ADVICE)


@router.get("/learn/{slug}")
async def lesson_page(request: Request, slug: str, translate: Translate) -> Response:
    if slug not in LESSONS:
        raise HTTPException(404)
    lesson, course = LESSONS[slug], list(LESSONS.values())
    following = next(iter(course[course.index(lesson) + 1 :]), None)
    tasks = [task.content(translate) for task in lesson.tasks]
    return render(request, "learn/lesson.html", lesson=lesson, tasks=tasks, following=following)


@router.get("/rules")
async def rules_page(request: Request) -> Response:
    return render(request, "learn/rules.html", diagrams=DIAGRAMS)
